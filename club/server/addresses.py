"""The address that members are told to open."""

import ipaddress

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from club.server import networks
from club.server.networks import Adapter
from club.server.state import ServerState
from club.site.middleware import Responder

# In place of an adapter's name, when the pick is the laptop's own name. A clash renames a Mac.
_BY_NAME = ".local"


def offered_adapters(state: ServerState) -> list[Adapter]:
    """The addresses at which another device could reach the server, the best first."""
    return [
        adapter
        for adapter in networks.adapters()
        if adapter.is_reachable and _listens_on(state.host, adapter)
    ]


def offered_name(state: ServerState) -> str:
    """The laptop's `.local` name, if the server listens wherever that may lead. Otherwise blank."""
    return networks.local_name() if _is_everywhere(state.host) else ""


def join_url(state: ServerState | None = None) -> str:
    """The address in the QR code."""
    state = state or ServerState.load()
    if "://" in state.picked:
        return state.picked
    return url_of(_join_host(state), state.port)


def offer_to_pages(get_response: Responder) -> Responder:
    """Middleware that gives `join_url` to `club.site.navigation.site_for_phones`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META["club.join_url"] = join_url
        return get_response(request)

    return middleware


def own_url() -> str:
    """The address for the laptop's own browser. Unlike that for phones, it never changes."""
    state = ServerState.load()
    return url_of("localhost" if _is_everywhere(state.host) else state.host, state.port)


def url_of(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"


def reaches_other_devices(state: ServerState) -> bool:
    return "://" in state.picked or bool(offered_adapters(state))


def why_unreachable(state: ServerState) -> str:
    """Say why other devices cannot reach the server. Blank if they can."""
    if reaches_other_devices(state):
        return ""
    if _is_everywhere(state.host):
        return _("Phones cannot reach the server, because it is not on a network.")
    message = _("Phones cannot reach the server at %(address)s. Start it again without --host.")
    return message % {"address": state.host}


def public_networks(state: ServerState) -> dict[str, bool]:
    """The laptop's public subnets that no --allow covers, and whether an admin has let each in."""
    by_flag = [ipaddress.ip_network(each) for each in state.allowed_by_flag]
    return {
        str(subnet): str(subnet) in state.allowed_networks
        for adapter in offered_adapters(state)
        if adapter.is_public and (subnet := adapter.interface.network).num_addresses > 1
        if not any(subnet.overlaps(each) for each in by_flag)
    }


def network_kept_out(state: ServerState) -> str:
    """A subnet to which the QR code leads, if phones on it are refused. Otherwise blank."""
    host = _join_host(state)
    # The name also leads to the wifi's public IPv6 address, which phones may prefer.
    by_name = host.endswith(".local")
    shown = {
        str(each.interface.network)
        for each in networks.adapters()
        if each.address == host or (by_name and each.kind is not networks.Kind.VIRTUAL)
    }
    kept_out = (each for each, allowed in public_networks(state).items() if not allowed)
    return next((each for each in kept_out if each in shown), "")


def pick_address(choice: str) -> None:
    """Show this address, name or URL from now on. Blank leaves the choice to the server."""
    adapter = next((each.name for each in networks.adapters() if each.address == choice), "")
    if choice and choice == networks.local_name():
        adapter = _BY_NAME
    ServerState.update(picked=choice, picked_adapter=adapter)


def _join_host(state: ServerState) -> str:
    offered = offered_adapters(state)
    if state.picked and not state.picked_adapter:
        return state.picked
    if state.picked_adapter == _BY_NAME and (name := offered_name(state)):
        return name
    candidates = (
        [each for each in offered if each.address == state.picked]
        or [each for each in offered if each.name == state.picked_adapter]
        or offered
    )
    if candidates:
        return candidates[0].address
    return "127.0.0.1" if _is_everywhere(state.host) else state.host


def _listens_on(host: str, adapter: Adapter) -> bool:
    if host == "0.0.0.0":
        return adapter.interface.version == 4
    return _is_everywhere(host) or host == adapter.address


def _is_everywhere(host: str) -> bool:
    return not host or ipaddress.ip_address(host).is_unspecified
