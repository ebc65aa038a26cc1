from copy import deepcopy

import pytest
from django.db.models import F

from club.members import codes, desk, throttle
from club.members.models import DeskRequest, Player
from club.nights.models import Attendance, Night
from club.organiser import desk as stewards_desk
from club.organiser import player_actions
from club.site.models import Club, LoggedAction
from game.matches.lifecycle import abort_match, start_match
from tests.members.people import (
    ADMIN,
    STEWARD,
    answer,
    ask,
    come_in,
    device,
    fresh,
    join,
    let_in,
    member,
    sign_in,
    signed_in_as,
    text,
    without_password,
)

pytestmark = pytest.mark.django_db

ACCOUNTS = [Player.objects.create_user, without_password, member]


@pytest.fixture
def stew():
    return member("Stew", **STEWARD)


@pytest.fixture
def anna():
    return without_password("Anna")


def grow_old():
    age = DeskRequest.LIFETIME
    DeskRequest.objects.update(at=F("at") - age, approved_at=F("approved_at") - age)


@pytest.mark.parametrize("make", ACCOUNTS, ids=["listed", "no password", "password"])
def test_only_the_tap_opens_an_account_even_when_joining_is_closed(stew, make):
    Club.objects.create(pk=1, joining_open=False, club_code="oak")
    player, phone = make("Řehoř Čížek"), device()
    for fields in ({}, {"new": 1}, {"password": "a guessed one"}):
        for path in ("/join/", "/login/"):
            assert phone.post(path, {"username": player.username, **fields}).status_code == 200
    asked = ask(phone, "cizek rehor", next="/nights/")
    assert come_in(phone).url == "/login/desk/" and signed_in_as(phone) is None
    assert "Řehoř Čížek is let in." in answer(stew, asked)
    assert not fresh(player).plays_without_phone  # Although the phone may be locked.
    assert "data-go" in text(phone.get("/login/desk/"))
    assert come_in(phone).url == "/nights/" and signed_in_as(phone) == player
    assert fresh(player).password == player.password
    assert not DeskRequest.objects.exists()
    assert str(asked.number) in str(LoggedAction.objects.get(actor=stew, player=player))


def test_a_tap_lets_in_only_the_phone_with_that_number(stew, anna):
    genuine, impostor = device(), device()
    first, second = ask(genuine, "Anna"), ask(impostor, "Anna")
    assert first.number != second.number
    assert text(device(stew).get("/organiser/desk/")).count("Twice: check the number") == 2
    answer(stew, first)
    assert "no longer waiting" in answer(stew, second)
    come_in(genuine), come_in(impostor)
    assert (signed_in_as(genuine), signed_in_as(impostor)) == (anna, None)


def test_during_a_night_the_tap_also_checks_in(stew, anna):
    device(stew).post(
        "/organiser/night/", {"rounds_planned": 1, "table_size": 4, "clock_seconds": 0}
    )
    assert "Anna is let in and checked in." in answer(stew, ask(device(), "Anna"))
    assert Attendance.objects.get(player=anna).is_present
    Night.objects.update(opened_at=F("opened_at") - 7 * 24 * DeskRequest.LIFETIME)
    assert "Bert is let in." in answer(stew, ask(device(), member("Bert").username))


@pytest.mark.parametrize("fields", [STEWARD, ADMIN, {"is_active": False}])
def test_no_role_and_no_suspended_account_opens_whenever_it_became_so(stew, fields):
    anna, approved, waiting = member("Anna"), device(), device()
    answer(stew, ask(approved, "Anna"))
    asked = ask(waiting, "Anna")
    Player.objects.filter(pk=anna.pk).update(**fields)
    assert "is let in" not in answer(member("Olga", **ADMIN), asked)
    assert sign_in(device(), "Anna", ask=1).status_code == 200
    for phone in (approved, waiting):
        assert come_in(phone).url == "/login/desk/"
    assert fresh(anna).last_login is None


@pytest.mark.parametrize("make", ACCOUNTS, ids=["listed", "no password", "password"])
def test_nobody_lets_in_their_opponent_even_by_an_earlier_tap(stew, make):
    player, phone = make("Anna"), device()
    answer(stew, asked := ask(phone, "Anna"))
    match = start_match([stew.pk, player.pk])
    assert "playing against Stew" in text(phone.get("/login/desk/in/", follow=True))
    assert "playing against Stew" in answer(stew, asked)
    come_in(phone)
    assert signed_in_as(phone) is None
    answer(member("Stella", **STEWARD), asked)
    come_in(phone)
    assert signed_in_as(phone) == player
    abort_match(match.pk, "admin")
    assert signed_in_as(let_in(player, stew)) == player


def test_an_approval_ends_with_its_stewards_role_or_the_account(stew, anna):
    olga, phone = member("Olga", **ADMIN), device()
    answer(stew, asked := ask(phone, "Anna"))
    player_actions.set_role(olga, stew, Player.Role.MEMBER)
    assert come_in(phone).url == "/login/desk/"
    answer(olga, asked)
    player_actions.remove(olga, anna)
    assert not DeskRequest.objects.exists()
    assert phone.get("/login/desk/in/", follow=True).redirect_chain[-1][0] == "/login/"


def test_members_and_visitors_neither_see_nor_answer_requests(anna):
    asked = ask(phone := device(), "Anna")
    for client in (
        phone,
        device(member("Bert")),
        device(member("Weak", weak_password=True, **STEWARD)),
    ):
        assert client.get("/organiser/desk/").status_code == 204
        assert 'id="desk"' not in text(client.get("/nights/"))
        for how in ("let-in", "decline", "crowd"):
            client.post(f"/organiser/desk/{asked.pk}/{how}/")
    assert DeskRequest.objects.waiting().get() == asked


@pytest.mark.parametrize("end", ["declined", "too old", "approved too long ago"])
def test_a_request_that_has_ended_offers_only_to_ask_again(stew, end):
    listed, phone = Player.objects.create_user("Anna"), device()
    asked = ask(phone, "Anna")
    if end != "too old":
        answer(stew, asked, "decline" if end == "declined" else "let-in")
    grow_old()
    page = text(phone.get("/login/desk/in/", follow=True))
    assert "Ask again" in page and "desk-number" not in page
    assert signed_in_as(phone) is None
    assert fresh(listed).unclaimed == (end != "approved too long ago")
    assert [ask(phone, "Anna")] == list(DeskRequest.objects.all())


def test_a_browser_has_one_request_which_signing_in_or_cancelling_ends(anna):
    member("Bert")
    first = ask(phone := device(), "Anna")
    assert ask(phone, "Anna") == first
    assert [ask(phone, "Bert")] == list(DeskRequest.objects.all())
    phone.post("/login/desk/")
    assert not DeskRequest.objects.exists()
    ask(phone, "Anna")
    sign_in(phone, "Bert")
    assert not DeskRequest.objects.exists()


def test_a_second_tab_or_a_lost_answer_is_signed_in_but_no_key_from_before_asking(stew, anna):
    phone, earlier = device(), device()
    planted = phone.session.session_key
    answer(stew, ask(phone, "Anna", next="/rules/"))
    before = deepcopy(phone.cookies)
    come_in(phone)
    phone.cookies = before
    assert phone.get("/login/desk/").url == "/rules/" and signed_in_as(phone) == anna
    assert sign_in(phone, "Anna", ask=1).url == "/"  # From a page that Back has brought.
    earlier.cookies["sessionid"] = planted
    assert signed_in_as(earlier) is None


def test_a_shared_phone_changes_hands_only_with_the_tap(stew, anna):
    phone = device(bert := member("Bert"))
    berts_key, asked = phone.session.session_key, ask(phone, "Anna")
    assert signed_in_as(phone) == bert
    answer(stew, asked)
    come_in(phone)
    assert signed_in_as(phone) == anna and phone.session.session_key != berts_key


def test_a_request_that_gets_an_old_ones_id_does_not_let_the_old_phone_in(stew, anna):
    old_id = ask(declined := device(), "Anna").pk
    DeskRequest.objects.all().delete()
    ask(device(), "Anna")
    DeskRequest.objects.update(id=old_id)  # As after a restore.
    answer(stew, DeskRequest.objects.get())
    come_in(declined)
    assert signed_in_as(declined) is None


def test_a_flood_takes_two_places_blocks_nobody_and_goes_with_one_tap(stew, anna, monkeypatch):
    monkeypatch.setattr(desk, "MOST_FROM_AN_ADDRESS", 6)
    monkeypatch.setattr(stewards_desk, "MOST_LISTED", 5)
    flood = [ask(device(address="192.168.1.66"), "Anna") for _ in range(6)]
    assert sign_in(device(address="192.168.1.66"), "Anna", ask=1).status_code == 429
    genuine = ask(device(), "Anna")
    in_strip = [each.asked for each in stewards_desk.waiting() if not each.is_in_crowd]
    assert in_strip == [*flood[:2], genuine]
    answer(stew, flood[3], "crowd")
    assert DeskRequest.objects.get() == genuine


def test_whoever_is_helped_is_not_refused_for_earlier_guesses(stew, monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_GUESSES", 1)
    anna = member("Anna")
    for name in ("Anna", "Stew"):
        assert [sign_in(device(), name, "nope").status_code for _ in range(2)] == [200, 429]
    let_in(anna, stew)
    assert sign_in(device(), "Anna").status_code == 302
    device().get(f"/code/{stew.pk}-AAAA-AAAA/")
    codes.issue_code(stew, by=None)
    assert device().get(codes.code_path(stew)).status_code == 200


def test_markup_in_a_name_stays_text(stew):
    name = without_password('"><script>x</script>').username
    ask(phone := device(), name)
    for page in (phone.get("/login/desk/"), device(stew).get("/organiser/"), join(device(), name)):
        assert b"<script>x" not in page.content
        assert b"&lt;script&gt;x" in page.content and b"&amp;lt;" not in page.content
