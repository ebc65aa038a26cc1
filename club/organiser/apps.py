from django.apps import AppConfig


class OrganiserConfig(AppConfig):
    name = "club.organiser"
    slots = {"match_actions": "organiser/correct_link.html"}
