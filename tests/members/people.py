"""Players and their devices, for tests that use Django's test client."""

from functools import cache
from html import unescape

from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.test import Client

from club.members.models import Player

PASSWORD = "acorn ober table"
ADMIN = {"is_staff": True, "is_superuser": True}
STEWARD = {"is_staff": True}


@cache
def hashed_password():
    return make_password(PASSWORD)


def member(name, **fields):
    return Player.objects.create(username=name, password=hashed_password(), **fields)


def device(player=None, address="192.168.1.20"):
    client = Client(REMOTE_ADDR=address)
    if player:
        client.force_login(player)
    return client


def signed_in_as(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def join(client, name, password="abcd", **fields):
    return client.post("/join/", {"username": name, "password": password, **fields})


def sign_in(client, name, password=PASSWORD, path="/login/", **fields):
    return client.post(path, {"username": name, "password": password, **fields})


def text(response):
    return unescape(response.content.decode())


def fresh(row):
    return type(row).objects.get(pk=row.pk)
