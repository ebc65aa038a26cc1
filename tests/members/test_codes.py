import pytest
from django.utils import timezone

from club.members import codes
from club.members.models import Player
from club.organiser import player_actions
from club.site.models import Club
from game.matches.lifecycle import abort_match, start_match
from game.runtime.refused import Refused
from tests.members.people import (
    ADMIN,
    STEWARD,
    device,
    fresh,
    let_in,
    member,
    sign_in,
    signed_in_as,
    text,
    without_password,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def listed():
    return Player.objects.create_user("Řehoř Čížek")


def test_the_sheets_code_is_the_same_each_time_and_works_once(listed):
    link, phone = codes.code_path(listed), device()
    codes.issue_code(listed, by=None)
    assert codes.code_path(fresh(listed)) == link
    assert phone.get(link).status_code == 200 and fresh(listed).unclaimed
    assert phone.post(link).url == "/"
    assert signed_in_as(phone) == listed
    assert "wrong, used or too old" in text(device().post(link, follow=True))
    assert not fresh(listed).has_usable_password()


def test_a_typed_code_may_be_spaced_and_cased_anyhow(listed):
    typed = codes.code_for(listed).lower().replace("-", " ")
    assert device().post("/code/", {"code": typed}).url == codes.code_path(listed)


@pytest.mark.parametrize("typed", ["-", "9" * 39, "١٢-AAAA-AAAA", "99999-AAAA-AAAA"])
def test_nonsense_is_just_a_wrong_code(typed):
    assert "That code is wrong" in text(device().post("/code/", {"code": typed}))


def test_a_slip_takes_a_password_and_works_when_joining_is_closed(listed):
    Club.objects.create(pk=1, joining_open=False, club_code="oak")
    assert "between 8" in text(device().post(codes.code_path(listed), {"password": "1234"}))
    assert device().post(codes.code_path(listed), {"password": "leaf ober"}).url == "/"
    assert fresh(listed).check_password("leaf ober")


def test_of_two_who_send_one_slip_together_one_gets_in(listed):
    first, second = (codes.holder_of(codes.code_for(listed), "") for _ in range(2))
    codes.use_code(first, None)
    with pytest.raises(Refused, match="just been changed"):
        codes.use_code(second, None)


@pytest.mark.parametrize("how", ["desk", "merge"])
def test_a_slip_never_opens_a_name_that_is_in_use(listed, how):
    slip, olga = codes.code_path(listed), member("Olga", **ADMIN)
    if how == "desk":
        let_in(listed, olga)
    else:
        device(olga).post(f"/organiser/merge/{listed.pk}/{without_password('Rehor').pk}/")
    assert device().get(slip).url == "/code/"
    codes.issue_code(listed, by=None)
    assert device().get(slip).url == "/code/"
    assert "required" in text(device().post(codes.code_path(listed)))
    assert device().post(codes.code_path(listed), {"password": "leaf ober"}).url == "/"


def test_a_members_code_works_only_once_issued_and_only_for_a_while():
    anna = member("Anna")
    assert device().get(codes.code_path(anna)).status_code == 302
    codes.issue_code(anna, by=None)
    assert device().get(codes.code_path(anna)).status_code == 200
    assert sign_in(device(), "Anna").status_code == 302
    Player.objects.update(code_expires_at=timezone.now())
    assert device().get(codes.code_path(fresh(anna))).status_code == 302


def test_a_kept_code_does_not_open_an_opponents_hand():
    olga, anna = member("Olga", **ADMIN), member("Anna")
    codes.issue_code(anna, by=olga)
    match = start_match([olga.pk, anna.pk])
    refused = device().post(codes.code_path(anna), {"password": "mine to keep"}, follow=True)
    assert "made by an opponent" in text(refused)
    abort_match(match.pk, "admin")
    assert device().post(codes.code_path(anna), {"password": "mine to keep"}).url == "/"


@pytest.mark.parametrize("role", [ADMIN, STEWARD])
def test_the_sheets_code_does_not_open_a_hand_at_an_organisers_table(listed, role):
    match = start_match([member("Olga", **role).pk, listed.pk])
    codes.issue_code(listed, by=member("Otto", **ADMIN))
    phone, typed = device(), {"code": codes.code_for(listed)}
    for answer in (
        phone.post(codes.code_path(listed), {"password": "mine to keep"}, follow=True),
        phone.post("/code/", typed),
    ):
        assert "in a match against an organiser" in text(answer)
    assert fresh(listed).unclaimed
    abort_match(match.pk, "admin")
    assert phone.post(codes.code_path(listed)).url == "/"


def test_an_admin_cannot_step_down_in_mid_match_to_use_the_sheets_code(listed):
    olga, _otto = member("Olga", **ADMIN), member("Otto", **ADMIN)
    match = start_match([olga.pk, listed.pk])
    with pytest.raises(Refused, match="in a live match"):
        player_actions.set_role(olga, olga, Player.Role.MEMBER)
    abort_match(match.pk, "admin")
    player_actions.set_role(olga, olga, Player.Role.MEMBER)
    assert not fresh(olga).is_staff


def test_the_sheets_code_works_at_a_table_of_members(listed):
    start_match([member("Olga", **ADMIN).pk, "easy"])
    start_match([member("Anna").pk, listed.pk])
    assert device().post(codes.code_path(listed), {"password": "mine to keep"}).url == "/"
