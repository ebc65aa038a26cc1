from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NightsConfig(AppConfig):
    name = "club.nights"
    verbose_name = _("Club nights")
    topics = {
        "night": "Its check-ins, rounds and finished tables",
        "night-deals": "Any table's deals",
        "round-time": "The time limit of the round began, ended or was held",
        "night-table": "A table's deals",
    }
    slots = {"table_styles": "nights/styles.html", "tonight": "nights/lobby_panel.html"}

    def ready(self) -> None:
        from club.nights import receivers  # noqa: F401
