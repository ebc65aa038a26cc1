from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "club.standings"
    slots = {"after_place": "standings/rating_change.html"}

    def ready(self) -> None:
        from club.standings import receivers  # noqa: F401
