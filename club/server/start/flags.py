"""The flags of `serve`."""

import ipaddress
import re
from argparse import ArgumentParser, ArgumentTypeError
from urllib.parse import urlsplit

from game.cli.options import whole_number

MAX_WORKERS = 64

_NAME = re.compile(r"(?=.{1,253}$)[a-z0-9-]+(\.[a-z0-9-]+)*")


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", type=_host, default="", help="listen on this address only (default: all)")
    add("--port", type=whole_number(0, 65535), help="default: as last time, at first 8000")
    add(
        "--workers",
        type=whole_number(1, MAX_WORKERS),
        default=1,
        metavar="N",
        help="how many processes serve the port; more than one needs Redis",
    )
    add(
        "--address",
        type=_shown_address,
        help="the address, name or URL for the QR code; it is remembered until you give 'auto'",
    )
    add(
        "--open",
        action="store_true",
        help="open the browser, and ask in this window when something needs deciding",
    )
    for flag, kind, metavar, purpose in (
        ("--allow", _network, "CIDR", "also let in this network"),
        ("--proxy", _network, "CIDR", "believe the forwarding headers of this proxy"),
        ("--name", _name, "NAME", "also answer to this host name"),
    ):
        add(flag, type=kind, action="append", default=[], metavar=metavar, help=purpose)


def host_of(shown_address: str) -> str:
    return (urlsplit(shown_address).hostname or "") if "://" in shown_address else shown_address


def _host(text: str) -> str:
    try:
        return "127.0.0.1" if text == "localhost" else text and _ip(text)
    except ValueError:
        raise ArgumentTypeError("give an IP address of this machine") from None


def _ip(text: str) -> str:
    return str(ipaddress.ip_address(text.strip("[]")))


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise ArgumentTypeError("give an address or a network, such as 100.64.0.0/10") from None


def _name(text: str) -> str:
    if not _NAME.fullmatch(text.lower()):
        raise ArgumentTypeError("give a host name without a port, such as club.example.org")
    return text.lower()


def _shown_address(text: str) -> str:
    if text == "auto":
        return ""
    if "://" not in text:
        try:
            return _ip(text)
        except ValueError:
            return _name(text)
    try:
        url = urlsplit(text.lower())
        if url.scheme in ("http", "https") and url.port != 0 and url.path in ("", "/"):
            _shown_address(url.hostname or "")
            return f"{url.scheme}://{url.netloc}/"
    except ValueError:
        pass
    raise ArgumentTypeError("give a URL without a path, such as https://club.example.org")
