from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "club.standings"
    topics = {"league": "The seasons, their champions and the finished nights"}
    slots = {"after_place": "standings/rating_change.html"}

    def ready(self) -> None:
        from club.standings import receivers  # noqa: F401
