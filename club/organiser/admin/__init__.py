"""Django's admin, for the details. It changes nothing except through the organiser's actions."""

from club.members.models import Player
from club.organiser.admin.base import ClubAdminSite
from club.organiser.admin.matches import MatchAdmin, TableAdmin
from club.organiser.admin.players import PlayerAdmin
from game.models import Match
from lobby.models import Table

site = ClubAdminSite()
site.register(Player, PlayerAdmin)
site.register(Table, TableAdmin)
site.register(Match, MatchAdmin)
