"""What the organiser reads in the terminal."""

import io
import sys

import segno

from club.server.addresses import (
    join_url,
    network_kept_out,
    offered_adapters,
    reaches_other_devices,
    url_of,
)
from club.server.networks import Kind
from club.server.state import ServerState

_BLOCKS = "█▀▄"
# A dark or a light theme must not turn the code into its negative.
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def say(*lines: str) -> None:
    print("".join(f"{line}\n" for line in lines), end="", flush=True)


def welcome(state: ServerState, first_admin_path: str | None) -> list[str]:
    url = join_url(state)
    lines = [f"Pepan Durak is running. Open {url}", *qr_lines(url)]
    if not reaches_other_devices(state):
        lines.append(
            "Other devices cannot reach this address. Leave out --host to serve the whole room."
            if state.host
            else "This machine is on no network yet. Join the wifi, and the address will follow."
        )
    lines += kept_out_lines(state)
    others = [
        f"  {other}  ({adapter.name})"
        for adapter in offered_adapters(state)
        if (other := url_of(adapter.address, state.port)) != url
        and (adapter.interface.version == 4 and adapter.kind is not Kind.VIRTUAL)
    ]
    if others:
        lines += [
            "If phones cannot open it, pick one of these under Organiser, Change the address:",
            *others,
        ]
    if not state.host and reaches_other_devices(state):
        lines.append(f"On this machine you can also open {url_of('localhost', state.port)}")
    if state.last_url not in ("", url):
        lines.append(address_differs(state.last_url))
    if first_admin_path:
        lines += [
            "The club has no admin yet. This link makes the first one, and works once:",
            f"  {url.rstrip('/')}{first_admin_path}",
        ]
    return lines


def kept_out_lines(state: ServerState) -> list[str]:
    if not (network := network_kept_out(state)):
        return []
    return [
        f"Phones are kept out, because {network} is a public network, which strangers may share.",
        f"Let it in on the organiser's page, or start with --allow {network}",
    ]


def address_differs(old_url: str) -> str:
    return (
        f"The address differs from last time, when it was {old_url}: "
        "members must sign in again, and posters need printing again."
    )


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
