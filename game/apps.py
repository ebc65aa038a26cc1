from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Game")
    topics = {
        "seats": "Who plays in which match",
        "results": "The finished matches",
        "recounted": "Whatever follows from the results was worked out again",
        "moves": "Any move",
        "clocks": "Whether all clocks are paused",
        "presence": "Who is online, and who watches",
        "match": "A match was dealt, has ended or was voided",
        "player": "A player's account or seat",
        "out": "A player has gone out of a match",
        "mistakes": "A review of one of a player's matches has ended",
    }
