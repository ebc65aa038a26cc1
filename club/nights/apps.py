from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NightsConfig(AppConfig):
    name = "club.nights"
    verbose_name = _("Club nights")

    def ready(self) -> None:
        from club.nights import receivers  # noqa: F401
