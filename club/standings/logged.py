from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    SEASON_STARTED = gettext_noop("Started the season “%(season)s”.")
    SEASON_ENDED = gettext_noop("Ended the season “%(season)s”.")
    SEASON_REOPENED = gettext_noop("Reopened the season “%(season)s”.")
