from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Lobby")
    topics = {
        "lobby": "Any table",
        "table": "A table",
        "chair": "A player's chair, and those that are kept for them",
    }
    slots = {
        "after_match": "lobby/after_match.html",
        "after_lesson": "lobby/after_lesson.html",
    }

    def ready(self) -> None:
        import_module("lobby.housekeeping")
