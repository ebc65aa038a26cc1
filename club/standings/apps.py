from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "club.standings"

    def ready(self) -> None:
        from club.standings import receivers  # noqa: F401
