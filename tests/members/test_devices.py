from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.members.devices import devices_of
from tests.members.people import STEWARD, device, join, let_in, member, sign_in, signed_in_as, text

pytestmark = pytest.mark.django_db

TOLD = "Another device signed in as you"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"


@pytest.fixture
def days_pass(monkeypatch):
    def let_pass(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return let_pass


def writes(client, path="/rules/", **headers):
    with CaptureQueriesContext(connection) as queries:
        client.get(path, headers=headers)
    return sum(each["sql"].startswith(("UPDATE", "INSERT")) for each in queries)


def test_the_others_are_told_of_a_new_device_and_can_sign_it_out():
    anna = member("Anna")
    old = device(anna)  # Its session has only what earlier releases stored.
    assert TOLD not in text(old.get("/"))
    new = let_in(anna, member("Stew", **STEWARD))
    assert TOLD in text(old.get("/personal-bar/")) and TOLD not in text(new.get("/"))
    old.post("/account/devices/seen/")
    page = text(old.get("/account/"))
    assert TOLD not in page and "Let in by Stew." in page
    assert new.session.session_key not in page
    [handle] = [each.handle for each in devices_of(anna) if each.let_in_by]
    assert f'value="{handle}"' in page
    device(member("Bert")).post("/account/devices/sign-out/", {"device": handle})
    assert signed_in_as(new) == anna
    old.post("/account/devices/sign-out/", {"device": handle})
    assert (signed_in_as(old), signed_in_as(new)) == (anna, None)
    sign_in(device(), "Anna")
    assert TOLD in text(old.get("/"))


def test_the_list_names_devices_and_leaves_out_ended_sign_ins():
    anna = member("Anna")
    device(anna)
    anna.set_password("a new one of hers")
    anna.save()
    sign_in(phone := device(), "Anna", "a new one of hers")
    phone.post(
        "/login/",
        {"username": "Anna", "password": "a new one of hers"},
        headers={"User-Agent": IPHONE},
    )
    assert [each.name for each in devices_of(anna)] == ["iPhone, Safari"]


@pytest.mark.parametrize("is_from_earlier_release", [False, True])
def test_use_renews_a_sign_in_with_one_write_a_day(days_pass, is_from_earlier_release):
    phone = device(member("Anna")) if is_from_earlier_release else device()
    if not is_from_earlier_release:
        join(phone, "Anna")
    unused = device(member("Bert"))
    assert writes(phone) == 0
    days_pass(300)
    assert [writes(phone, **{"X-Live-Region": "1"}), writes(phone), writes(phone)] == [0, 1, 0]
    days_pass(300)
    phone.cookies["django_language"] = "cs"
    cookies = phone.get("/rules/").cookies
    assert {cookies[name]["max-age"] for name in ("sessionid_", "django_language")} == {365 * 86400}
    assert cookies["sessionid_"]["httponly"]
    assert signed_in_as(phone) and not signed_in_as(unused)
    days_pass(-3000)
    assert writes(phone) == 0


def test_a_renewal_that_cannot_be_stored_costs_no_page(days_pass, monkeypatch):
    def fail(session):
        raise UpdateError

    phone = device(member("Anna"))
    days_pass(2)
    monkeypatch.setattr(SessionStore, "save", fail)
    assert phone.get("/account/").status_code == 200


def test_signing_out_without_a_password_says_how_to_get_back():
    join(phone := device(), "Anna")
    assert "you will have to ask at the desk" in text(phone.get("/account/"))
    assert "To get back, choose" in text(phone.post("/logout/", follow=True))
    assert "To get back" not in text(device(member("Bert")).post("/logout/", follow=True))
