from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    NIGHT_OPENED = gettext_noop("Opened a club night.")
    CHECKED_IN = gettext_noop("Checked %(player)s in.")
    CHECKED_OUT = gettext_noop("Checked %(player)s out.")
    ROUND_STARTED = gettext_noop("Started round %(number)s.")
    WAITING_SEATED = gettext_noop("Seated the waiting players in round %(number)s.")
    ROUNDS_PLANNED = gettext_noop("Set the night's number of rounds to %(number)s.")
    ROUNDS_AUTOMATIC = gettext_noop("Let rounds start automatically.")
    ROUNDS_MANUAL = gettext_noop("Made rounds wait for a tap.")
    NIGHT_SETTINGS = gettext_noop("Changed the night's settings.")
    TABLE_HURRIED = gettext_noop("Told table %(number)s to stop waiting.")
    TABLE_CLOSED = gettext_noop("Closed table %(number)s.")
    NIGHT_ENDED = gettext_noop("Ended the club night.")
