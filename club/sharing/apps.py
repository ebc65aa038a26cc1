from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "club.sharing"
    slots = {"season_sharing": "sharing/of_season.html"}
