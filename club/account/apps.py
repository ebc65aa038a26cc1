from django.apps import AppConfig


class AccountConfig(AppConfig):
    """What is a member's own: their account's pages, and the bar at the top of every page."""

    name = "club.account"
    slots = {
        "personal_bar": "account/personal_bar.html",
        "table_menu": "account/large_text_switch.html",
    }
