from club.server.addresses import join_url
from club.server.start.console import address_differs, kept_out_lines, qr_lines, say
from club.server.state import ServerState
from game.runtime.bus import bus


class AddressWatch:
    """Tells the terminal and the open pages when the address to join at changes."""

    def __init__(self, url: str) -> None:
        self._url = url

    def look(self) -> None:
        old, self._url = self._url, join_url()
        if self._url != old:
            say(f"The club is now at {self._url}", *qr_lines(self._url), address_differs(old))
            say(*kept_out_lines(ServerState.load()))
            bus.publish("topics", ["address"])
            ServerState.update(last_url=self._url)
