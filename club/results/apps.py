from django.apps import AppConfig


class ResultsConfig(AppConfig):
    name = "club.results"
    slots = {"match_actions": "results/correct_link.html"}

    def ready(self) -> None:
        from club.results import housekeeping  # noqa: F401
