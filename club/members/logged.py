from django.utils.translation import gettext_noop

from club.site.log_wording import LogWording


class Logged(LogWording):
    FIRST_ADMIN = gettext_noop("Became the first admin.")
    OWN_NAME_CHANGED = gettext_noop("Changed their name from %(old_name)s to %(new_name)s.")
    BECAME_STEWARD = gettext_noop("Chose a password, and so became a steward.")
    BECAME_ADMIN = gettext_noop("Chose a password, and so became an admin.")
    CODE_ISSUED = gettext_noop("Made a one-time code for %(player)s.")
