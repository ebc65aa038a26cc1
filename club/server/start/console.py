"""What the organiser reads in the terminal."""

import io
import sys

import segno
from django.utils import translation

from club.server import language
from club.server.addresses import (
    join_url,
    network_kept_out,
    offered_adapters,
    reaches_other_devices,
    url_of,
)
from club.server.language import gettext as _
from club.server.networks import Kind
from club.server.state import ServerState

_BLOCKS = "█▀▄"
# A dark or a light theme must not turn the code into its negative.
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def say(*lines: str) -> None:
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def welcome(state: ServerState, first_admin_path: str | None, brief: bool = False) -> list[str]:
    """The address, and whatever needs doing. `brief` leaves the rest to the browser."""
    url = join_url(state)
    lines = [_("Pepan Durak is running. Open %(address)s") % {"address": url}]
    if not brief:
        lines += [*qr_lines(url), *_other_addresses(state)]
    if not reaches_other_devices(state):
        lines.append(
            _("Phones cannot reach the server at %(address)s. Start it again without --host.")
            % {"address": state.host}
            if state.host
            else _("The laptop is on no network yet. Join the wifi, and the address will follow.")
        )
    lines += kept_out_lines(state)
    if state.last_url not in ("", url):
        lines.append(address_differs(state.last_url))
    if first_admin_path:
        lines += [
            _("The club has no admin yet. This link makes the first one, and works once:"),
            f"  {url.rstrip('/')}{first_admin_path}",
        ]
    with translation.override(language.spoken()):
        return lines + state.notice_texts


def kept_out_lines(state: ServerState) -> list[str]:
    message = _(
        "Phones are kept out, because %(network)s is a public network, which strangers may share. "
        "You can let it in on the organiser's page."
    )
    return [message % {"network": network}] if (network := network_kept_out(state)) else []


def address_differs(old_url: str) -> str:
    message = _(
        "The address differs from last time, when it was %(address)s: "
        "members must sign in again, and posters need printing again."
    )
    return message % {"address": old_url}


def qr_lines(url: str) -> list[str]:
    """The code as text, in plain ASCII where the console has no block characters."""
    code = segno.make_qr(url, error="l")
    try:
        _BLOCKS.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        rows = code.matrix_iter(border=2)
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    else:
        code.terminal(drawing := io.StringIO(), compact=True, border=2)
        lines = drawing.getvalue().splitlines()
    in_colour = sys.stdout.isatty() and sys.platform != "win32"
    return ["", *(f"  {_WHITE_ON_BLACK.format(line) if in_colour else line}" for line in lines), ""]


def _other_addresses(state: ServerState) -> list[str]:
    lines = [
        f"  {other}  ({adapter.name})"
        for adapter in offered_adapters(state)
        if (other := url_of(adapter.address, state.port)) != join_url(state)
        and (adapter.interface.version == 4 and adapter.kind is not Kind.VIRTUAL)
    ]
    if lines:
        heading = "If phones cannot open it, pick one of these under Organiser, Change the address:"
        lines.insert(0, heading)
    if not state.host and reaches_other_devices(state):
        lines.append(f"On this machine you can also open {url_of('localhost', state.port)}")
    return lines
