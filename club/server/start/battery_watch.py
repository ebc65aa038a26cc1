from club.server import battery
from club.server.language import gettext as _
from club.server.notices import Notice
from club.server.start.console import say
from club.server.state import ServerState
from game.runtime.bus import bus


class BatteryWatch:
    """Tells the window and the organiser's page when the laptop runs on battery.

    Once the charge is low it tells the admins on every page, because they may be playing.
    """

    LOOK_EVERY = 5

    def __init__(self) -> None:
        self._left: int | None = None
        self._was_low = False

    def look(self) -> None:
        before, self._left = self._left, battery.percent_left()
        if self._left != before:
            bus.publish("topics", ["laptop"])
            if before is None:
                say(_("The laptop is running on battery, and may go to sleep. Plug it in."))
        is_low = self._left is not None and self._left <= battery.LOW_PERCENT
        if is_low != self._was_low:
            notices = set(ServerState.load().notices)
            if is_low != (Notice.BATTERY_LOW in notices):
                ServerState.update(notices=sorted(notices ^ {Notice.BATTERY_LOW}))
                bus.publish("topics", ["club"])
            self._was_low = is_low
