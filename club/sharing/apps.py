from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "club.sharing"
