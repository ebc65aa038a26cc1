from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "club.sharing"
    slots = {"night_sharing": "sharing/of_night.html", "season_sharing": "sharing/of_season.html"}
