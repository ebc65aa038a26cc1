from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    SEASON_STARTED = gettext_noop("Started the season “%(season)s”.")
    SEASON_ENDED = gettext_noop("Ended the season “%(season)s”.")
    SEASON_REOPENED = gettext_noop("Reopened the season “%(season)s”.")
    SEASON_RENAMED = gettext_noop("Renamed the season “%(old)s” to “%(season)s”.")
    SEASON_START_MOVED = gettext_noop("Set the first day of “%(season)s” to %(day)s.")
    SEASON_END_MOVED = gettext_noop("Set the last day of “%(season)s” to %(day)s.")
    SEASON_BY_NIGHTS = gettext_noop(
        "Set the number of nights that count in “%(season)s” to %(nights)s."
    )
    SEASON_BY_MATCHES = gettext_noop("Let “%(season)s” count all rated matches.")
    SEASON_REMOVED = gettext_noop("Removed the empty season “%(season)s”.")
    NEW_RATING_CHOSEN = gettext_noop("Switched to the new rating.")
    OLD_RATING_CHOSEN = gettext_noop("Went back to the old rating.")
    CHAMPION_ADDED = gettext_noop("Entered a champion of %(year)s.")
    CHAMPION_REMOVED = gettext_noop("Removed a champion of %(year)s.")
    MATCH_VOIDED = gettext_noop("Voided match %(number)s.")
    MATCH_UNVOIDED = gettext_noop("Made match %(number)s count again.")
    RESULT_ENTERED = gettext_noop("Entered match %(number)s, played with real cards.")
    RESULT_BACKDATED = gettext_noop("Entered match %(number)s, played with real cards on %(day)s.")
    RESULT_MOVED = gettext_noop("Corrected match %(number)s: it was on %(day)s, not %(old)s.")
    PLACE_CORRECTED = gettext_noop(
        "Corrected match %(number)s: %(player)s has place %(new)s, not %(old)s."
    )
    PLACE_ADDED = gettext_noop(
        "Corrected match %(number)s: %(player)s played, and has place %(new)s."
    )
    PLACE_REMOVED = gettext_noop(
        "Corrected match %(number)s: %(player)s did not play, and loses place %(old)s."
    )
    PLAYERS_MERGED = gettext_noop("Merged %(old_name)s into %(player)s.")
    RESULT_TO_SEASON = gettext_noop("Let match %(number)s count for “%(season)s”.")
    RESULT_TO_NO_SEASON = gettext_noop("Let match %(number)s count for no season.")
    NOW_MEMBER = gettext_noop("Listed %(player)s as a member.")
    NOW_GUEST = gettext_noop("Listed %(player)s as a guest.")
    NOW_FORMER = gettext_noop("Listed %(player)s as a former member.")
    EARLIER_SEASON_SAVED = gettext_noop("Entered the table of an earlier season of %(year)s.")
    EARLIER_SEASON_REMOVED = gettext_noop("Removed an earlier season of %(year)s.")
