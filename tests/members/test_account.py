import json

import pytest
from django.utils import timezone

from club.members.models import Player
from club.organiser import player_actions
from club.results import identity
from club.site.models import LoggedAction
from game.engine import Record
from game.matches.lifecycle import resign_player, start_match
from game.runtime.refused import Refused
from tests.members.people import (
    ADMIN,
    PASSWORD,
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

NEW = "leaf ober"


def change_password(client, current, new):
    return client.post("/account/password/", {"current_password": current, "password": new})


def test_changing_ones_name():
    member("Bert")
    anna = member("anna")
    phone = device(anna)
    assert "taken" in text(phone.post("/account/", {"username": "BERT"}))
    phone.post("/account/", {"username": "Anna"})
    assert fresh(anna).username == "Anna"
    phone.post("/account/", {"username": "Änna"})
    assert sign_in(device(), "änna").status_code == 302


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out():
    anna = member("Anna")
    phone, tablet = device(anna), device(anna)
    assert "not your current password" in text(change_password(phone, "nope", NEW))
    change_password(phone, PASSWORD, NEW)
    assert (signed_in_as(phone), signed_in_as(tablet)) == (anna, None)


def test_a_first_password_needs_no_old_one_and_signs_other_devices_out():
    anna = without_password("Anna")
    phone, tablet = device(anna), device(anna)
    phone.post("/account/password/", {"password": NEW})
    assert (signed_in_as(phone), signed_in_as(tablet)) == (anna, None)
    assert "required" in text(phone.post("/account/password/", {"password": "bell ober"}))
    assert sign_in(tablet, "Anna", NEW).url == "/"


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_forgotten_password_is_replaced_once_by_the_device_that_was_let_in(is_signed_in):
    anna = member("Anna")
    phone, tablet = device(anna if is_signed_in else None), device(anna)
    answer(member("Stew", **STEWARD), ask(phone, "Anna"))
    come_in(phone)
    assert "required" in text(tablet.post("/account/password/", {"password": NEW}))
    for password in (NEW, "bell ober"):
        phone.post("/account/password/", {"password": password})
    assert fresh(anna).check_password(NEW)


def test_erasing_without_a_password_takes_the_name_and_waits_a_day_after_the_desk():
    anna = without_password("Anna Nová")
    phone = let_in(anna, member("Stew", **STEWARD))
    assert "less than a day ago" in text(phone.post("/account/erase/", {"username": "anna nova"}))
    assert not fresh(anna).erased
    Player.objects.update(let_in_at=timezone.now() - identity.NO_ERASING_AFTER_DESK)
    assert "not your name" in text(phone.post("/account/erase/", {"username": "yes"}))
    phone.post("/account/erase/", {"username": "anna nova"})
    assert fresh(anna).erased


@pytest.mark.parametrize("role", [Player.Role.STEWARD, Player.Role.ADMIN])
def test_a_role_is_locked_until_the_password_is_strong(role):
    phone = device()
    join(phone, "Anna", NEW)
    player_actions.set_role(member("Olga", **ADMIN), signed_in_as(phone), role)
    assert phone.get("/organiser/").url == "/account/password/?next=/organiser/"
    phone.post("/organiser/clocks/pause/")
    assert LoggedAction.objects.count() == 1
    assert phone.get("/admin/members/player/").status_code == 302
    assert "at least 10" in text(change_password(phone, NEW, "bell ober"))
    change_password(phone, NEW, PASSWORD)
    assert phone.get("/organiser/").status_code == 200


def test_the_language_follows_the_player_to_a_new_device():
    anna = member("Anna")
    device(anna).post("/account/language/", {"language": "cs"})
    tablet = device()
    sign_in(tablet, "Anna")
    assert tablet.get("/account/")["Content-Language"] == "cs"
    tablet.post("/account/language/", {"language": ""})
    assert tablet.get("/account/")["Content-Language"] == "en"


def test_the_download_has_finished_records_and_no_live_card():
    anna, bert, cyril = member("Anna"), member("Bert"), member("Cyril")
    start_match([anna.pk, bert.pk]).seats.update(opened=True)
    resign_player(bert.pk)
    live = start_match([anna.pk, bert.pk, cyril.pk])
    resign_player(anna.pk)
    data = device(anna).get("/account/data.json").json()
    over, playing = data.pop("matches")
    assert Record.from_json(over["record"]).final_position().places == (1, 2)
    assert over["rating_after"] is not None
    rest = json.dumps([data, playing])
    assert "argon2" not in rest
    assert not [card for hand in live.deal["hands"] for card in hand if f'"{card}"' in rest]


def test_erasing_leaves_an_anonymous_seat_and_frees_the_name():
    olga, anna, bert = member("Olga", **ADMIN), member("Ana"), member("Bert")
    player_actions.rename(olga, anna, "Anna")
    match, phone = start_match([anna.pk, bert.pk]), device(anna)
    phone.post("/account/erase/", {"password": "nope"})
    assert not fresh(anna).erased
    phone.post("/account/erase/", {"password": PASSWORD})
    seats = [(seat.name, seat.place) for seat in match.seats.all()]
    assert seats == [(f"Anonymous {anna.pk}", 2), ("Bert", 1)]
    assert [str(action) for action in LoggedAction.objects.all()] == ["Renamed … to …."]
    assert signed_in_as(phone) is None
    assert join(device(), "Anna").status_code == 302


def test_the_last_admin_cannot_erase_themselves():
    olga = member("Olga", **ADMIN)
    assert "needs an admin" in text(device(olga).post("/account/erase/", {"password": PASSWORD}))
    assert fresh(olga).is_active


def test_a_rename_that_an_erasure_overtakes_is_refused():
    let_in = member("Bedřich")
    identity.erase(fresh(let_in))
    with pytest.raises(Refused, match="erased"):
        identity.rename(let_in, "Bedřich Novák")
    assert fresh(let_in).username == f"Anonymous {let_in.pk}"
