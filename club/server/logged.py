from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    ADDRESS_SET = gettext_noop("Set the club's address to %(address)s.")
    NETWORK_ALLOWED = gettext_noop("Let in the network %(network)s.")
    NETWORK_KEPT_OUT = gettext_noop("Stopped letting in the network %(network)s.")
    BACKUP_DOWNLOADED = gettext_noop("Downloaded a backup.")
