"""Players and their devices, for tests that use Django's test client."""

import re
from functools import cache
from html import unescape

from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.utils import timezone

from club.members.models import DeskRequest, Player

PASSWORD = "acorn ober table"
ADMIN = {"is_staff": True, "is_superuser": True}
STEWARD = {"is_staff": True}


@cache
def hashed_password():
    return make_password(PASSWORD)


def member(name, **fields):
    return Player.objects.create(username=name, password=hashed_password(), **fields)


def without_password(name):
    """Someone who joined with a name alone."""
    return Player.objects.create_user(name, last_login=timezone.now())


def device(player=None, address="192.168.1.20"):
    client = Client(REMOTE_ADDR=address)
    if player:
        client.force_login(player)
    return client


def signed_in_as(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def join(client, name, password="", **fields):
    return client.post("/join/", {"username": name, "password": password, **fields})


def sign_in(client, name, password=PASSWORD, path="/login/", **fields):
    return client.post(path, {"username": name, "password": password, **fields})


def ask(client, name, **fields):
    """Ask at the desk. Gives the request whose number the client shows."""
    page = client.post("/login/", {"username": name, "ask": 1, **fields}, follow=True)
    return DeskRequest.objects.get(number=re.search(r'desk-number">(\d+)', text(page))[1])


def answer(steward, asked, how="let-in"):
    """Gives the page with what the steward is told."""
    return text(device(steward).post(f"/organiser/desk/{asked.pk}/{how}/", follow=True))


def come_in(client):
    return client.get("/login/desk/in/")


def let_in(player, steward):
    """A new device that has come through the desk."""
    answer(steward, ask(client := device(), player.username))
    come_in(client)
    return client


def text(response):
    return unescape(response.content.decode())


def fresh(row):
    return type(row).objects.get(pk=row.pk)
