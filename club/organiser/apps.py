from django.apps import AppConfig


class OrganiserConfig(AppConfig):
    name = "club.organiser"
