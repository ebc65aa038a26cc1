from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    ROSTER_IMPORTED = gettext_noop("Imported a roster. New players: %(count)s.")
    PLAYERS_DOWNLOADED = gettext_noop("Downloaded the list of players.")
    MATCHES_DOWNLOADED = gettext_noop("Downloaded the list of matches.")
    LEADERBOARD_DOWNLOADED = gettext_noop("Downloaded the leaderboard.")
    NIGHT_DOWNLOADED = gettext_noop("Downloaded a night’s standings.")
    SEASON_DOWNLOADED = gettext_noop("Downloaded a season’s standings.")
    CLAIM_SHEET_OPENED = gettext_noop("Opened the sheet of claim codes.")
