from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    MADE_MEMBER = gettext_noop("Made %(player)s an ordinary member.")
    MADE_STEWARD = gettext_noop("Made %(player)s a steward.")
    MADE_ADMIN = gettext_noop("Made %(player)s an admin.")
    PLAYER_ADDED = gettext_noop("Added %(player)s.")
    PLAYER_RENAMED = gettext_noop("Renamed %(old_name)s to %(new_name)s.")
    PLAYER_SUSPENDED = gettext_noop("Suspended %(player)s.")
    PLAYER_RESTORED = gettext_noop("Restored %(player)s.")
    PASSWORD_SET = gettext_noop("Set a new password for %(player)s.")
    CODE_ISSUED = gettext_noop("Made a one-time code for %(player)s.")
    PLAYER_REMOVED = gettext_noop("Removed a player, now called %(player)s.")
    CLAIM_APPROVED = gettext_noop("Approved request %(number)s for the name %(player)s.")
    CLAIM_DECLINED = gettext_noop("Declined request %(number)s for the name %(player)s.")
    PLAYERS_MERGED = gettext_noop("Merged %(old_name)s into %(player)s.")
    NAME_SET = gettext_noop("Named the club %(value)s.")
    TIME_ZONE_SET = gettext_noop("Set the time zone to %(value)s.")
    TIME_ZONE_CLEARED = gettext_noop("Set the time zone to the laptop's.")
    ANNOUNCEMENT_SET = gettext_noop("Announced: %(value)s")
    ANNOUNCEMENT_CLEARED = gettext_noop("Ended the announcement.")
    JOINING_OPEN_SET = gettext_noop("Opened joining.")
    JOINING_OPEN_CLEARED = gettext_noop("Closed joining.")
    KNOWN_CARDS_SET = gettext_noop("Switched known cards on.")
    KNOWN_CARDS_CLEARED = gettext_noop("Switched known cards off.")
    CLUB_CODE_SET = gettext_noop("Set the club code.")
    CLUB_CODE_CLEARED = gettext_noop("Removed the club code.")
    WIFI_NAME_SET = gettext_noop("Set the wifi name.")
    WIFI_NAME_CLEARED = gettext_noop("Removed the wifi name.")
    WIFI_PASSWORD_SET = gettext_noop("Set the wifi password.")
    WIFI_PASSWORD_CLEARED = gettext_noop("Removed the wifi password.")
    MATCH_ABORTED = gettext_noop("Aborted match %(number)s.")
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
    CLOCKS_PAUSED = gettext_noop("Paused all clocks.")
    CLOCKS_RESTARTED = gettext_noop("Restarted the clocks.")
