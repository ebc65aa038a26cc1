from django.apps import AppConfig


class WallConfig(AppConfig):
    name = "club.wall"
    topics = {"wall-page": "Raised by the wall itself, when its next page is due"}
