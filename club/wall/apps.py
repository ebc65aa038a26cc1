from django.apps import AppConfig


class WallConfig(AppConfig):
    name = "club.wall"
    topics = {"wall": "What the steward has pinned. The wall also raises it itself, as time passes"}
