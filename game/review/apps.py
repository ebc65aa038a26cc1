from django.apps import AppConfig

from game.signals import housekeeping


class ReviewConfig(AppConfig):
    name = "game.review"
    label = "review"

    def ready(self) -> None:
        from game.review.housekeeping import start_if_due

        housekeeping.connect(start_if_due)
