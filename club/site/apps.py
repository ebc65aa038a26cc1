from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SiteConfig(AppConfig):
    name = "club.site"
    verbose_name = _("Club")
    topics = {"club": "Its settings and notices", "address": "Where members join"}

    def ready(self) -> None:
        from club.site import receivers  # noqa: F401
