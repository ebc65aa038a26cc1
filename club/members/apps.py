from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MembersConfig(AppConfig):
    name = "club.members"
    verbose_name = _("Members")
    topics = {"desk": "Who is waiting to be let in", "desk-request": "One device's request"}
