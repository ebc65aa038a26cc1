import pytest
from django.utils import timezone

from club.members import codes
from club.members.models import Claim, Player
from club.organiser import player_actions
from club.site.models import Club
from game.matches.lifecycle import abort_match, start_match
from game.runtime.refused import Refused
from tests.members.people import (
    ADMIN,
    STEWARD,
    device,
    fresh,
    join,
    member,
    sign_in,
    signed_in_as,
    text,
)

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture
def listed():
    return Player.objects.create_user("Řehoř Čížek")


def test_the_sheets_code_is_the_same_each_time_and_works_once(listed):
    link, phone = codes.code_path(listed), device()
    codes.issue_code(listed, by=None)
    assert codes.code_path(fresh(listed)) == link
    assert phone.post(link, {"password": "abcd"}).url == "/"
    assert signed_in_as(phone) == listed
    assert "wrong, used or too old" in text(device().post(link, {"password": "evil"}, follow=True))
    assert fresh(listed).check_password("abcd")


def test_a_typed_code_may_be_spaced_and_cased_anyhow(listed):
    typed = codes.code_for(listed).lower().replace("-", " ")
    assert device().post("/code/", {"code": typed}).url == codes.code_path(listed)


@pytest.mark.parametrize("typed", ["-", "9" * 39, "١٢-AAAA-AAAA", "99999-AAAA-AAAA"])
def test_nonsense_is_just_a_wrong_code(typed):
    assert "That code is wrong" in text(device().post("/code/", {"code": typed}))


def test_joining_under_a_listed_name_takes_its_code_even_when_joining_is_closed(listed):
    Club.objects.create(pk=1, joining_open=False, club_code="oak")
    other, phone = Player.objects.create_user("Other"), device()
    assert join(phone, "řehoř čížek", next="/nights/").url == "/join/claim/"
    assert signed_in_as(phone) is None
    assert "another name" in text(phone.post("/join/claim/", {"code": codes.code_for(other)}))
    assert phone.post("/join/claim/", {"code": codes.code_for(listed)}).url == "/nights/"
    assert signed_in_as(phone) == listed
    assert fresh(listed).check_password("abcd")


def test_a_tap_lets_in_only_the_phone_with_that_number(listed):
    genuine, impostor = device(), device()
    join(genuine, listed.username, "mine")
    join(impostor, listed.username, "evil")
    first, second = Claim.objects.order_by("pk")
    assert first.number != second.number
    assert f">{first.number}<" in text(genuine.get("/join/claim/"))
    steward = device(member("Stew", **STEWARD))
    steward.post(f"/organiser/claims/{first.pk}/approve/")
    late = steward.post(f"/organiser/claims/{second.pk}/approve/", follow=True)
    assert "no longer waiting" in text(late)
    assert "has been claimed" in text(impostor.get("/join/claim/"))
    assert genuine.get("/join/claim/").url == "/"
    assert (signed_in_as(genuine), signed_in_as(impostor)) == (listed, None)
    assert fresh(listed).check_password("mine")


def test_a_declined_request_leaves_the_name_free(listed):
    phone = device()
    join(phone, listed.username)
    device(member("Olga", **ADMIN)).post(f"/organiser/claims/{Claim.objects.get().pk}/decline/")
    assert "declined" in text(phone.get("/join/claim/"))
    assert fresh(listed).unclaimed


def test_a_request_that_gets_an_old_ones_id_does_not_let_the_old_phone_in(listed):
    declined, genuine = device(), device()
    join(declined, listed.username, "evil")
    old_id = Claim.objects.get().pk
    Claim.objects.all().delete()
    join(genuine, listed.username, "mine")
    Claim.objects.update(id=old_id)  # As after a restore.
    device(member("Stew", **STEWARD)).post(f"/organiser/claims/{old_id}/approve/")
    declined.get("/join/claim/")
    assert signed_in_as(declined) is None


def test_erasing_ends_an_approved_request_and_the_hash_in_it(listed):
    phone, olga = device(), device(member("Olga", **ADMIN))
    join(phone, listed.username)
    olga.post(f"/organiser/claims/{Claim.objects.get().pk}/approve/")
    olga.post(f"/organiser/players/{listed.pk}/remove/")
    assert not Claim.objects.exists()
    phone.get("/join/claim/")
    assert fresh(listed).last_login is None


def test_a_spelling_without_accents_suggests_the_name_but_may_be_kept(listed):
    assert "Yes, I am Řehoř Čížek" in text(join(device(), "rehor cizek"))
    assert join(device(), "rehor cizek", chosen=listed.username).url == "/join/claim/"
    namesake = device()
    join(namesake, "Rehor Cizek", chosen="Rehor Cizek")
    assert signed_in_as(namesake).username == "Rehor Cizek"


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
    refused = device().post(codes.code_path(anna), {"password": "mine"}, follow=True)
    assert "made by an opponent" in text(refused)
    abort_match(match.pk, "admin")
    assert device().post(codes.code_path(anna), {"password": "mine"}).url == "/"


@pytest.mark.parametrize("role", [ADMIN, STEWARD])
def test_the_sheets_code_does_not_open_a_hand_at_an_organisers_table(listed, role):
    match = start_match([member("Olga", **role).pk, listed.pk])
    codes.issue_code(listed, by=member("Otto", **ADMIN))
    phone, typed = device(), {"code": codes.code_for(listed)}
    join(phone, listed.username)
    for answer in (
        phone.post(codes.code_path(listed), {"password": "mine"}, follow=True),
        phone.post("/code/", typed),
        phone.post("/join/claim/", typed),
    ):
        assert "in a match against an organiser" in text(answer)
    assert fresh(listed).unclaimed
    abort_match(match.pk, "admin")
    assert phone.post("/join/claim/", typed).url == "/"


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
    assert device().post(codes.code_path(listed), {"password": "mine"}).url == "/"
