from django.apps import AppConfig


class ServerConfig(AppConfig):
    name = "club.server"
    topics = {"laptop": "Its battery, and the networks that are let in"}
    slots = {"join_code": "server/join_code.html"}
