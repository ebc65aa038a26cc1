"""Members who use the lobby through Django's test client."""

from datetime import timedelta

from django.contrib.messages import get_messages
from django.test import Client
from django.utils import timezone

from club.members.models import Player
from game.matches.lifecycle import resign_player
from game.models import Match
from lobby.models import Chair, Table


class Person:
    def __init__(self, name):
        self.player = Player.objects.create_user(name)
        self.pk = self.player.pk
        self.client = Client()
        self.client.force_login(self.player)

    def post(self, path, **fields):
        self.client.cookies.pop("messages", None)
        self.response = self.client.post(path, fields)
        assert self.response.status_code == 302
        return self.response.url

    def read(self, path):
        return self.client.get(path).text

    def open_table(self, seats, **fields):
        address = self.post("/tables/new/", seats=seats, **fields)
        return Table.objects.get(pk=address.split("/")[2])

    def play_people(self):
        self.post("/tables/find/")
        return self.chair and self.chair.table

    def challenge(self, guest):
        self.post("/tables/challenge/", player=guest.pk)
        return self.chair and self.chair.table

    def at(self, table, action, **fields):
        return self.post(f"/tables/{table.pk}/{action}/", **fields)

    @property
    def told(self):
        return " ".join(map(str, get_messages(self.response.wsgi_request)))

    @property
    def chair(self):
        return Chair.objects.filter(player_id=self.pk).first()


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def full_table(host, *guests, **fields):
    table = host.open_table(1 + len(guests), **fields)
    for guest in guests:
        guest.at(table, "sit")
    return table


def match_at(table):
    table.refresh_from_db()
    return table.match


def finish(table):
    match = match_at(table)
    match.seats.update(opened=True)
    for seat in match.seats.exclude(player=None):
        resign_player(seat.player_id)
    return Match.objects.get(pk=match.pk)


def seated(table):
    return [chair.name for chair in table.chairs.all() if chair.taken]
