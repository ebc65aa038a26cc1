"""Lets in only the local network, under the server's own names. See docs/security.md."""

import asyncio
import re
import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.utils.translation import gettext_lazy as _

from club.server import networks
from club.server.networks import LOCAL_NETWORKS, Network
from club.server.state import ServerState
from club.server.web.asgi_messages import Application, Receive, Scope, Send, header, refuse

Address = IPv4Address | IPv6Address

# What routers and mDNS add to a machine's name. Nobody can register a name under these.
LOCAL_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")

OUTSIDER = _("This club is open only to its own network. Join the club's wifi and try again.")
NOT_LET_IN = _("This network is not let in yet. Ask an admin to allow it on the organiser's page.")
UNNAMED_PROXY = _(
    "This request came through a proxy that the club does not know. "
    "Switch off the proxy in this device's wifi settings."
)
CLIENT_NOT_NAMED = _("A proxy that is named with --proxy must send X-Forwarded-For.")
UNKNOWN_HOST = _("The club does not answer to this name. Use the address on the poster.")
MALFORMED = _("The request could not be understood.")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
# Headers in which proxies name the client, and all that show that there is a proxy.
_NAMES_CLIENT = re.compile(rb"forwarded|x-(original-)?forwarded-for|.*-(real|client|connecting)-ip")
_FORWARDING = re.compile(_NAMES_CLIENT.pattern + rb"|.*forwarded.*|via")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Guard:
    """Wraps an ASGI application. The other arguments are the flags of `serve`."""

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
        client, scheme, proxy_fault = self._sender_of(scope)
        host = header(scope["headers"], b"host").lower()
        if refusal := await self._why_kept_out(client) or proxy_fault:
            await refuse(scope, send, 403, refusal)
        elif not self._is_own_host(host):
            await refuse(scope, send, 400, UNKNOWN_HOST)
        elif _holds_null(scope) or (scope["type"] == "websocket" and _is_foreign(scope, host)):
            await refuse(scope, send, 400, MALFORMED)
        else:
            scope["headers"] = [each for each in scope["headers"] if b"forwarded" not in each[0]]
            # Daphne takes the root path from a header that any client can send.
            scope.update(client=[str(client), scope["client"][1]], scheme=scheme, root_path="")
            await self._application(scope, receive, send)

    def _sender_of(self, scope: Scope) -> tuple[Address | None, str, object]:
        """The client, the scheme that it used, and a refusal if a proxy hides who it really is."""
        client = _address((scope.get("client") or [""])[0])
        secure, refusal = scope.get("scheme") in ("https", "wss"), None
        if _is_within(client, self._proxies):
            secure = header(scope["headers"], b"x-forwarded-proto").endswith("https")
            hops = header(scope["headers"], b"x-forwarded-for").replace(",", " ").split()
            if not hops and _has_header(scope, _NAMES_CLIENT):
                refusal = CLIENT_NOT_NAMED
            # From the right: whatever stands before the first stranger was written by them.
            while hops and _is_within(client, self._proxies):
                client = _address(hops.pop())
            if hops:
                refusal = UNNAMED_PROXY
        elif _has_header(scope, _FORWARDING):
            refusal = UNNAMED_PROXY
        return client, ("ws" if scope["type"] == "websocket" else "http") + "s" * secure, refusal

    async def _why_kept_out(self, client: Address | None) -> object:
        if _is_within(client, self._allowed):
            return None
        own = [adapter.interface for adapter in networks.adapters()]
        if any(client == each.ip for each in own):
            return None
        shared = {str(each.network) for each in own if _is_within(client, [each.network])}
        if not shared:
            return OUTSIDER
        state = await asyncio.to_thread(ServerState.load)
        return None if shared.intersection(state.allowed_networks) else NOT_LET_IN

    def _is_own_host(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = (parts[1] or parts[2]).rstrip(".")
        if name in self._names or _address(name) is not None or name in _machine_names():
            return True
        return bool(name) and name == networks.local_name()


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


def _is_within(address: Address | None, subnets: Iterable[Network]) -> bool:
    return address is not None and any(address in subnet for subnet in subnets)


def _has_header(scope: Scope, names: re.Pattern[bytes]) -> bool:
    return any(names.fullmatch(name) for name, _value in scope["headers"])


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
