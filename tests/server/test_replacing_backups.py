"""`backup FILE` takes the place of nothing that the club lacks."""

import io

import pytest
from django.core.management import call_command

from club.members.logged import Logged
from club.members.models import Player
from club.server.trouble import Trouble
from club.site.action_log import log_action
from club.site.models import LoggedAction
from game.matches.lifecycle import start_match
from tests.members.people import member
from tests.server.clubs import tables_in

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def back_up(file):
    call_command("backup", file, stdout=io.StringIO())


def assert_left_alone(file, reason):
    before = file.read_bytes()
    with pytest.raises(Trouble, match=reason):
        back_up(file)
    assert file.read_bytes() == before


def test_a_nightly_script_goes_on_whatever_becomes_of_the_key(tmp_path, settings):
    (file := tmp_path / "nightly.zip").touch()
    back_up(file)
    anna = member("Anna")
    start_match([anna.pk, "easy"])
    log_action(anna, Logged.FIRST_ADMIN)
    back_up(file)
    member("Bert")
    settings.SECRET_KEY = "as after restoring a download"
    back_up(file)
    assert len(tables_in(file)["members.player"]) == 2


@pytest.mark.parametrize("lost", ["member", "match", "log entry", "all"])
def test_a_backup_of_another_club_or_of_a_later_day_stays(tmp_path, lost):
    anna = member("Anna")
    if lost == "match":
        later = start_match([anna.pk, "easy"])
    elif lost == "log entry":
        log_action(anna, Logged.FIRST_ADMIN)
        later = LoggedAction.objects.get()
    else:
        later = member("Bert") if lost == "member" else anna
    back_up(file := tmp_path / "club.pepan")
    later.delete()
    if lost == "all":
        Player.objects.create(pk=tables_in(file)["members.player"][0]["id"], username="Anna")
    assert_left_alone(file, "use restore")


def test_a_damaged_backup_and_any_other_file_stay(tmp_path):
    back_up(file := tmp_path / "club.zip")
    for content in (file.read_bytes()[:-9], b"SQLite format 3"):
        file.write_bytes(content)
        assert_left_alone(file, "not a backup")
