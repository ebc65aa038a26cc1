"""Every list and field sorts, searches and suggests names in the same way."""

from importlib import import_module

import pytest
from django.apps import apps
from playwright.sync_api import expect

from club.members.models import Player
from club.members.names import sort_key
from club.nights.models import Night
from club.nights.rounds import open_night
from tests.lobby.club import Person
from tests.members.people import ADMIN, device, join, member, sign_in, signed_in_as, text
from tests.standings.results import enter
from tests.support.accessibility import serious_violations

pytestmark = pytest.mark.postgresql

IN_ORDER = ["adam", "Čeněk", "Jan Zeman", "Jana Adamová", "Jiri", "Jiří", "Łukasz", "Olga"]
IN_ORDER += ["O’Neil", "Šárka", "Zdena", "Иван"]


def names_of(players):
    return [player.username for player in players]


def test_every_list_has_the_same_order(db):
    ids = [member(name).pk for name in reversed(IN_ORDER)]
    assert names_of(Player.objects.by_name()) == sorted(set(IN_ORDER), key=sort_key) == IN_ORDER
    for pair in zip(ids[::2], ids[1::2], strict=True):
        enter(Player.objects.filter(pk__in=pair).order_by("pk"))
    open_night(Night())
    laptop = device(member("Root", **ADMIN))
    lists = ["/organiser/night/", "/organiser/players/", "/leaderboard/?sort=name"]
    for path in [*lists, "/admin/members/player/", "/admin/members/player/?o=1"]:
        page = text(laptop.get(path))
        assert sorted(set(IN_ORDER), key=lambda name: page.index(f">{name}<")) == IN_ORDER, path


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Sárka", "Šárka"),
        ("Jurgen Gross", "Jürgen Groß"),
        ("o'neil", "O’Neil"),
        ("ONeil", "O'Neil"),
        ("anne marie", "Anne-Marie"),
    ],
)
def test_every_field_finds_a_name_however_it_is_typed(db, typed, name):
    wanted, host = member(name), Person("Host")
    assert device().get("/history/", {"name": typed}).context["player"] == wanted
    assert device().get("/history/", {"name": typed[:-1]}).context["suggestions"] == [wanted]
    assert device().get("/names.json", {"q": typed[:-1]}).json() == {"names": [name]}
    table = host.open_table(2)
    host.at(table, "keep", name=typed)
    assert table.chairs.filter(kept_for=wanted).exists()


def test_a_spelling_that_fits_two_players_means_neither(db):
    member("Jiří"), member("Jíři"), member("---")
    assert Player.objects.meant("Jiri") is Player.objects.meant("") is None
    assert Player.objects.meant("jiří").username == "Jiří"


def test_a_whole_name_is_suggested_before_those_that_contain_it(db):
    for name in ["Zoë", *(f"Anna Zoer {number}" for number in range(9))]:
        member(name)
    member("Zoe", is_active=False)
    names = device().get("/names.json?q=zoe").json()["names"]
    assert names == ["Zoë", *(f"Anna Zoer {number}" for number in range(5))]
    assert device().get("/names.json?q=").json()["names"] == []


@pytest.mark.parametrize("typed", ["O’Neil", "o´neil", "O`Neil"])
def test_any_apostrophe_is_the_same_name(db, typed):
    neil, phone = member("O'Neil"), device()
    assert "That name is taken" in text(join(phone, typed))
    sign_in(phone, typed)
    assert signed_in_as(phone) == neil


def test_accounts_that_an_older_club_told_apart_by_an_apostrophe_stay_apart(db):
    both = [member("O'Neil"), member("O’Neil")]
    for player in both:
        Player.objects.filter(pk=player.pk).update(plain_key=player.name_key)
    import_module("club.members.migrations.0003_plain_keys").derive_plain_keys(apps, None)
    assert list(Player.objects.matching("o’ne").by_name()) == both
    for player in both:
        sign_in(phone := device(), player.username)
        assert signed_in_as(phone) == player


def test_a_field_suggests_names_to_a_finger_and_to_the_keyboard(server, devices):
    for name in ("Šárka <b>Nová", "Sára"):
        server.member(name)
    host = server.member("Host")
    page = devices.open(server, host)
    page.goto(host.post("/tables/new/", seats=3).headers["location"])
    field = page.get_by_label("Keep a chair for a member")
    field.fill("sar")
    expect(page.get_by_role("option")).to_have_text(["Sára", "Šárka <b>Nová"])
    assert serious_violations(page) == []
    page.get_by_role("option", name="Šárka").click()
    expect(field).to_have_value("Šárka <b>Nová")
    page.goto("/history/")
    page.get_by_label("Player’s name").fill("sar")
    expect(page.get_by_role("option")).to_have_count(2)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Only matches with this player: Sára")).to_be_visible()
