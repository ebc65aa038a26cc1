from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    NIGHT_OPENED = gettext_noop("Opened a club night.")
    CHECKED_IN = gettext_noop("Checked %(player)s in.")
    CHECKED_OUT = gettext_noop("Checked %(player)s out.")
    ROUND_STARTED = gettext_noop("Started round %(number)s.")
    FINAL_STARTED = gettext_noop("Started the final.")
    WAITING_SEATED = gettext_noop("Seated the waiting players in round %(number)s.")
    ROUNDS_PLANNED = gettext_noop("Set the night's number of rounds to %(number)s.")
    ROUNDS_AUTOMATIC = gettext_noop("Let rounds start automatically.")
    ROUNDS_MANUAL = gettext_noop("Made rounds wait for a tap.")
    NIGHT_SETTINGS = gettext_noop("Changed the night's settings.")
    TABLE_HURRIED = gettext_noop("Told table %(number)s to stop waiting.")
    TABLE_CLOSED = gettext_noop("Closed table %(number)s.")
    TABLE_TO_CARDS = gettext_noop("Switched table %(number)s to real cards.")
    TABLE_TO_PHONES = gettext_noop("Switched table %(number)s to phones.")
    NIGHT_TO_CARDS = gettext_noop("Switched the night to real cards.")
    NIGHT_TO_PHONES = gettext_noop("Switched the night to phones.")
    WITHOUT_PHONE = gettext_noop("Noted that %(player)s plays without a phone.")
    WITH_PHONE = gettext_noop("Noted that %(player)s plays on a phone.")
    SWAPPED = gettext_noop("Swapped %(player)s with another player.")
    CHAIR_GIVEN = gettext_noop("Gave %(player)s a free chair at table %(number)s.")
    DEAL_UNDONE = gettext_noop("Undid the entry of match %(number)s.")
    DEAL_ADDED = gettext_noop("Added match %(number)s to a table that had finished.")
    DEAL_REPLACED = gettext_noop("Replaced match %(number)s with match %(replacement)s.")
    DISAGREEMENT_ACCEPTED = gettext_noop("Corrected match %(number)s as %(player)s had entered it.")
    DISAGREEMENT_DISMISSED = gettext_noop("Kept match %(number)s although %(player)s disagreed.")
    NIGHT_RESCORED = gettext_noop("Scored night %(number)s by today's rule.")
    NIGHT_RENAMED = gettext_noop("Renamed night %(number)s.")
    NIGHT_ENDED = gettext_noop("Ended the club night.")
