from django.apps import AppConfig


class ServerConfig(AppConfig):
    name = "club.server"
    topics = {"laptop": "Its battery, and the networks that are let in"}
    slots = {"join_code": "server/join_code.html"}

    def ready(self) -> None:
        from club.server.battery import is_in_use
        from game.review.idle import asking_if_on_battery

        asking_if_on_battery.connect(is_in_use)
