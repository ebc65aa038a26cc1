"""Whom a restore erases again. Rolling a transaction back stands in for the restore."""

from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction

from club.members import erasures
from club.members.models import Player
from club.organiser import player_actions
from club.results import identity
from club.results.merging import Merge
from tests.members.people import ADMIN, device, fresh, member, text
from tests.standings.results import agreeing, enter

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@contextmanager
def undone_by_a_restore():
    with transaction.atomic():
        yield
        erasures.remember()
        transaction.set_rollback(True)


def test_an_erasure_is_remembered_at_once_and_without_the_name(
    tmp_path, django_capture_on_commit_callbacks
):
    anna = member("Anna")
    (file := tmp_path / "erased.txt").write_text("12 2024-0")  # Cut short by a power cut.
    with transaction.atomic():
        with django_capture_on_commit_callbacks(execute=True):
            identity.erase(fresh(anna))
        transaction.set_rollback(True)
    assert erasures.brought_back() == [anna]
    assert "Anna" not in file.read_text()


def test_whoever_gets_the_same_id_after_a_restore_is_left_alone():
    with undone_by_a_restore():
        identity.erase(anna := member("Anna"))
    member("Anna", pk=anna.pk)
    assert erasures.brought_back() == []


def test_a_restore_undoes_a_merge_unless_the_member_was_erased_too():
    anna, twin, third = (member(name) for name in ("Anna", "Anna K", "Ana"))
    for erased, expected in ((False, set()), (True, {anna, twin, third})):
        with undone_by_a_restore():
            identity.erase(fresh(third), merged_into=twin)
            identity.erase(fresh(twin), merged_into=anna)
            if erased:
                identity.erase(fresh(anna))
        assert set(erasures.brought_back()) == expected


def test_the_only_admin_of_an_old_backup_is_erased_too():
    identity.erase_again(olga := member("Olga", **ADMIN))
    assert fresh(olga).erased and not Player.objects.admins()


def test_the_upgrade_tells_erasures_from_what_merges_left():
    olga, kept, twin, removed, left = member("Olga", **ADMIN), *map(member, "ABCD")
    enter([kept, left])
    with undone_by_a_restore():
        agreeing(Merge(kept, twin), olga)
        player_actions.remove(olga, removed)
        identity.erase(left)
        Player.objects.update(merged_into=None)
        migration = import_module("club.members.migrations.0004_merged_into")
        migration.mark_what_merges_may_have_left(apps, SimpleNamespace(connection=connection))
    assert set(erasures.brought_back()) == {removed, left}


def test_the_member_and_the_admin_are_told_what_backups_keep():
    anna, olga = member("Anna"), member("Olga", **ADMIN)
    assert "ten years" in text(device(anna).get("/account/erase/"))
    assert "ten years" in text(device(olga).get(f"/organiser/players/{anna.pk}/"))
