import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.members.codes import code_path
from club.members.first_admin import first_admin_path
from club.members.hashing import QueuedArgon2Hasher
from club.members.models import Player
from club.organiser import club_actions
from game.matches.lifecycle import start_match
from lobby.models import Table
from tests.members.people import device, fresh, join, member, sign_in, text

PLAYERS, MATCHES, TABLES = "/admin/members/player/", "/admin/game/match/", "/admin/lobby/table/"


def table_playing(*players):
    table = Table.objects.create(host=players[0], match=start_match([each.pk for each in players]))
    for player in players:
        table.chairs.create(player=player)
    return table


def test_players_can_only_be_read(laptop, anna):
    assert "Anna" in text(laptop.get(f"{PLAYERS}{anna.pk}/change/"))
    for path in ("add/", f"{anna.pk}/change/"):
        assert laptop.post(f"{PLAYERS}{path}", {"username": "Ana"}).status_code == 403
    assert not Player.objects.named("Ana")


@pytest.mark.parametrize("path", [MATCHES, TABLES])
def test_aborting_from_either_list(laptop, olga, anna, bert, path):
    table = table_playing(anna, bert)
    row = table if path == TABLES else table.match
    laptop.post(path, {"action": "abort", "_selected_action": row.pk})
    assert fresh(table.match).aborted_by == olga


def test_no_page_shows_a_live_card_or_lets_one_be_spelled_out(laptop, olga, anna):
    table = table_playing(olga, anna)
    for path in (
        MATCHES,
        TABLES,
        f"{MATCHES}{table.match_id}/change/",
        f"{TABLES}{table.pk}/change/",
        "/organiser/matches/",
    ):
        page = text(laptop.get(path))
        assert "Anna" in page
        assert not re.findall(r"\b[ALHB](?:[789UOKA]|10)\b", page)
    for query in (
        f"{MATCHES}?deal__hands__1__0=H7",
        f"{MATCHES}?deal__icontains=H7",
        f"{TABLES}?match__deal__icontains=H7",
        f"{PLAYERS}?password__startswith=a",
    ):
        assert laptop.get(query).status_code == 400
    for query in (
        f"{MATCHES}?status__exact=live&kind__exact=rated&q=ANN",
        f"{PLAYERS}?q=olg",
    ):
        assert "Olga" in text(laptop.get(query)).split('id="result_list"')[1]


def test_nothing_can_be_deleted(laptop, anna, bert):
    table = table_playing(anna, bert)
    for path, row in ((PLAYERS, member("Cyril")), (MATCHES, table.match), (TABLES, table)):
        assert laptop.post(f"{path}{row.pk}/delete/", {"post": "yes"}).status_code == 403
        laptop.post(path, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
        assert fresh(row)


@pytest.mark.parametrize(
    "path",
    [
        PLAYERS,
        MATCHES,
        TABLES,
        *(f"/organiser/{each}" for each in ("players/", "matches/", "log/")),
    ],
)
def test_lists_take_a_constant_number_of_queries(laptop, olga, path):
    def queries_after_adding(numbers):
        for number in numbers:
            table = table_playing(member(f"One {number}"), member(f"Two {number}"))
            club_actions.abort(olga, table.match)
        with CaptureQueriesContext(connection) as queries:
            assert laptop.get(path).status_code == 200
        return len(queries)

    assert queries_after_adding([0]) == queries_after_adding(range(1, 6))


def test_no_password_is_hashed_inside_a_transaction(db, monkeypatch):
    depths, outside = [], len(connection.atomic_blocks)

    def noting(original):
        def method(*args):
            depths.append(len(connection.atomic_blocks))
            return original(*args)

        return method

    for name in ("encode", "verify"):
        monkeypatch.setattr(QueuedArgon2Hasher, name, noting(getattr(QueuedArgon2Hasher, name)))
    laptop, phone = device(), device()
    sign_in(laptop, "Olga", path=first_admin_path())
    join(phone, "Anna", "leaf ober")
    phone.post("/account/password/", {"current_password": "leaf ober", "password": "bell ober"})
    sign_in(device(), "Anna", "bell ober")
    device().post(code_path(Player.objects.create_user("Listed")), {"password": "leaf ober"})
    assert depths == [outside] * 6
