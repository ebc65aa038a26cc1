"""Lets in only the local network, under the server's own names. See docs/security.md."""

import re
import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from django.utils.translation import gettext_lazy as _

from club.server import networks
from club.server.web.asgi_messages import Application, Receive, Scope, Send, header, refuse

Address = IPv4Address | IPv6Address

# Not `is_private`, which also covers ranges for documentation and for tunnels to the internet.
LOCAL_NETWORKS = [
    *map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")),
    *map(ip_network, ("169.254.0.0/16", "fe80::/10", "127.0.0.0/8", "::1/128")),
]
# What routers and mDNS add to a machine's name. Nobody can register a name under these.
LOCAL_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")

OUTSIDER = _("This club is open only to its own network. Join the club's wifi and try again.")
UNKNOWN_HOST = _(
    "The club does not answer to this name. Use the address on the poster, "
    "or ask the organiser to start the server with --name."
)
MALFORMED = _("The request could not be understood.")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Guard:
    def __init__(
        self,
        application: Application,
        allow: Sequence[str] = (),
        proxies: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        self._application = application
        self._allowed = [*LOCAL_NETWORKS, *map(ip_network, allow)]
        self._proxies = [ip_network(proxy) for proxy in proxies]
        self._names = {name.lower().rstrip(".") for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, scheme = self._client_and_scheme(scope)
        host = header(scope["headers"], b"host").lower()
        if not (client and self._admits(client)):
            await refuse(scope, send, 403, OUTSIDER)
        elif not self._is_own_host(host):
            await refuse(scope, send, 400, UNKNOWN_HOST)
        elif _holds_null(scope) or (scope["type"] == "websocket" and _is_foreign(scope, host)):
            await refuse(scope, send, 400, MALFORMED)
        else:
            scope["headers"] = [each for each in scope["headers"] if b"forwarded" not in each[0]]
            # Daphne takes the root path from a header that any client can send.
            scope.update(client=[str(client), scope["client"][1]], scheme=scheme, root_path="")
            await self._application(scope, receive, send)

    def _client_and_scheme(self, scope: Scope) -> tuple[Address | None, str]:
        client = _address((scope.get("client") or [""])[0])
        secure = scope.get("scheme") in ("https", "wss")
        if _is_within(client, self._proxies):
            secure = header(scope["headers"], b"x-forwarded-proto").endswith("https")
            hops = header(scope["headers"], b"x-forwarded-for").replace(",", " ").split()
            # From the right: whatever stands before the first stranger was written by them.
            while hops and _is_within(client, self._proxies):
                client = _address(hops.pop())
        return client, ("ws" if scope["type"] == "websocket" else "http") + "s" * secure

    def _admits(self, client: Address) -> bool:
        return _is_within(client, self._allowed) or _is_within(
            client, (adapter.interface.network for adapter in networks.adapters())
        )

    def _is_own_host(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = (parts[1] or parts[2]).rstrip(".")
        return name in self._names or _address(name) is not None or name in _machine_names()


def _machine_names() -> set[str]:
    full = socket.gethostname().lower()
    return {"localhost", full, *(full.partition(".")[0] + suffix for suffix in LOCAL_SUFFIXES)}


def _address(text: str) -> Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    # A socket that listens on both families sees IPv4 peers as ::ffff:a.b.c.d.
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_within(address: Address | None, subnets: Iterable[IPv4Network | IPv6Network]) -> bool:
    return address is not None and any(address in subnet for subnet in subnets)


def _is_foreign(scope: Scope, host: str) -> bool:
    """Whether another site's page opened this socket. Only programs send no Origin."""
    if not any(name == b"origin" for name, _value in scope["headers"]):
        return False
    try:
        origin = urlsplit(header(scope["headers"], b"origin").lower())
        usual = _DEFAULT_PORTS[origin.scheme]
    except (ValueError, KeyError):
        return True
    return origin.netloc.removesuffix(usual) != host.removesuffix(usual)


def _holds_null(scope: Scope) -> bool:
    """Whether the address has a null character, which PostgreSQL cannot even compare."""
    return "\0" in scope["path"] or b"%00" in scope.get("query_string", b"")
