"""Signing in leads back to the page where it began, by whichever way."""

import re

import pytest

from club.members.codes import code_for
from club.members.models import DeskRequest, Player
from tests.members.people import PASSWORD, STEWARD, answer, come_in, device, member, text

BEGAN = "/leaderboard/?period=season&sort=wins"


def follow(client, page, words):
    return client.get(re.search(rf'href="([^"]+)"[^>]*>{words}<', text(page))[1])


def submit(client, page, **fields):
    form = re.search(r'<form method="post"(?: action="([^"]+)")? class="form', text(page))
    return client.post(form[1] or page.wsgi_request.get_full_path(), fields)


@pytest.mark.parametrize("links", [["Sign in"], ["Join", "I am a member"], ["Sign in", "Sign in"]])
def test_by_signing_in_even_after_a_wrong_password(db, links):
    member("Anna")
    page = (client := device()).get(BEGAN)
    for words in links:
        page = follow(client, page, words)
    page = submit(client, page, username="Anna", password="wrong")
    assert submit(client, page, username="Anna", password=PASSWORD).url == BEGAN


def test_by_joining(db):
    page = follow(client := device(), client.get(BEGAN), "Join")
    assert submit(client, page, username="Anna", password="acorn ace").url == BEGAN


def test_by_the_desk_at_the_second_attempt(db):
    page = follow(client := device(), client.get(BEGAN), "Sign in")
    submit(client, page, username=member("Anna").username, ask=1)
    page = client.get(client.get(client.post("/login/desk/").url).url)
    submit(client, page, username=member("Bert").username, ask=1)
    answer(member("Stew", **STEWARD), DeskRequest.objects.get())
    assert come_in(client).url == BEGAN


def test_by_a_code(db):
    page = follow(client := device(), client.get(BEGAN), "Sign in")
    page = follow(client, page, "I have a code")
    page = client.get(submit(client, page, code=code_for(Player.objects.create_user("Anna"))).url)
    assert submit(client, page, password="acorn ace").url == BEGAN


@pytest.mark.parametrize("action", ["/organiser/clocks/pause/", "/nights/check-in/"])
def test_from_a_form_whose_sign_in_has_ended(db, action):
    member("Anna")
    refusal = (client := device()).post(action, headers={"Referer": f"http://testserver{BEGAN}"})
    assert submit(client, client.get(refusal.url), username="Anna", password=PASSWORD).url == BEGAN
