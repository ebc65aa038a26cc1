from club.server.addresses import join_url
from club.server.language import gettext as _
from club.server.start.console import address_differs, kept_out_lines, qr_lines, say
from club.server.state import ServerState
from game.runtime.bus import bus


class AddressWatch:
    """Tells the terminal and the open pages when the address to join at changes."""

    def __init__(self, url: str, with_code: bool = True) -> None:
        self._url, self._with_code = url, with_code

    def look(self) -> None:
        old, self._url = self._url, join_url()
        if self._url != old:
            say(_("The club is now at %(address)s") % {"address": self._url})
            say(*(qr_lines(self._url) if self._with_code else ()), address_differs(old))
            say(*kept_out_lines(ServerState.load()))
            bus.publish("topics", ["address"])
            ServerState.update(last_url=self._url)
