import os
import sys
import threading

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, check_password, make_password
from django.db.models import F

from club.members import throttle
from club.members.codes import code_for
from club.members.models import Attempt, Player
from club.site.models import Club
from tests.members.people import ADMIN, device, join, member, sign_in, text

pytestmark = pytest.mark.django_db

STRANGER = "192.168.1.66"


@pytest.fixture(autouse=True)
def few_guesses(monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_GUESSES", 3)


def use_up_guesses(name, path="/login/"):
    for _ in range(throttle.WRONG_GUESSES):
        assert sign_in(device(address=STRANGER), name, "nope", path).status_code == 200


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_guessing_is_stopped_for_a_while_on_either_sign_in_page(path):
    member("Olga", **ADMIN)
    use_up_guesses("OLGA", path)
    for each in ("/login/", "/admin/login/"):
        assert sign_in(device(address=STRANGER), "Olga", path=each).status_code == 429
    Attempt.objects.update(at=F("at") - throttle.WINDOW)
    assert sign_in(device(address=STRANGER), "Olga", path=path).status_code == 302


def test_guessing_locks_out_neither_the_member_nor_others_at_that_address():
    member("Anna")
    member("Bert")
    annas_phone = device(address=STRANGER)
    sign_in(annas_phone, "Anna")
    annas_phone.post("/logout/")
    use_up_guesses("Anna")
    assert sign_in(device(address="192.168.1.7"), "Anna").status_code == 302
    assert sign_in(annas_phone, "Anna").status_code == 302
    assert sign_in(device(address=STRANGER), "Bert").status_code == 302


def test_ones_own_device_gives_no_extra_guesses_at_someone_else():
    member("Anna")
    phone = device(address=STRANGER)
    join(phone, "Mallory")
    use_up_guesses("Anna")
    assert sign_in(phone, "Anna").status_code == 429


def test_guessing_at_many_names_leaves_fewer_guesses_for_each():
    member("Anna")
    Attempt.objects.bulk_create(
        Attempt(kind="password", source=STRANGER, subject=-each)
        for each in range(throttle.WRONG_GUESSES_IN_ALL)
    )
    answers = [sign_in(device(address=STRANGER), "Anna", "nope").status_code for _ in range(3)]
    assert answers == [200, 200, 429]


def test_guessing_a_code_is_stopped_typed_or_in_the_link():
    listed = Player.objects.create_user("Listed")
    stranger, right = device(address=STRANGER), code_for(listed)
    for _ in range(throttle.WRONG_GUESSES):
        stranger.get(f"/code/{listed.pk}-AAAA-AAAA/")
    assert stranger.post("/code/", {"code": right}).status_code == 429
    assert "Too many attempts" in text(stranger.get(f"/code/{right}/", follow=True))
    assert device().get(f"/code/{right}/").status_code == 200


def test_a_hall_may_join_from_one_address_but_not_without_end():
    Attempt.objects.bulk_create(Attempt(kind="join", source=STRANGER) for _ in range(999))
    assert join(device(address=STRANGER), "Anna").status_code == 302
    assert join(device(address=STRANGER), "Bert").status_code == 429
    assert join(device(), "Bert").status_code == 302


def test_guessing_the_club_code_is_stopped(monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_CLUB_CODES", 2)
    Club.objects.create(pk=1, club_code="oak")
    answers = [join(device(), "Anna", club_code=code).status_code for code in ("a", "b", "oak")]
    assert answers == [200, 200, 429]


def test_passwords_are_hashed_on_one_low_priority_thread(monkeypatch):
    threads, original = set(), Argon2PasswordHasher.params

    def noting(self):
        threads.add(threading.get_native_id())
        return original(self)

    monkeypatch.setattr(Argon2PasswordHasher, "params", noting)
    callers = [threading.Thread(target=make_password, args=["abcd"]) for _ in range(3)]
    for caller in callers:
        caller.start()
    hashed = make_password("abcd")
    for caller in callers:
        caller.join()
    [thread] = threads
    if sys.platform == "linux":
        assert os.getpriority(os.PRIO_PROCESS, thread) == min(os.nice(0) + 5, 19)
    assert hashed.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert check_password("abcd", hashed) and not check_password("abce", hashed)
