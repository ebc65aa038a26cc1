"""People are told what happened to a chair, and a host can keep someone out."""

from datetime import timedelta

from django.utils import timezone

from club.members.models import Player
from club.results import identity
from club.results.merging import Merge
from lobby.models import Notice
from tests.lobby.club import seated
from tests.standings.results import agreeing

REMOVED = "Anna has removed you from the table."


def table_without(host, guest):
    table = host.open_table(3)
    guest.at(table, "sit")
    host.at(table, "remove", chair=guest.chair.pk, player=guest.pk)
    return table


def test_a_removed_player_is_told_on_any_page_until_they_have_read_it(anna, boris):
    table = table_without(anna, boris)
    for path in ("/rules/", table.get_absolute_url()):
        assert REMOVED in boris.read(path)
        assert REMOVED not in anna.read(path)
    answer = boris.client.post("/tables/notices/", HTTP_REFERER="http://testserver/rules/")
    assert answer.url == "http://testserver/rules/"
    assert REMOVED not in boris.read("/rules/")
    assert boris.client.post("/tables/notices/", HTTP_REFERER="http://club.invalid/").url == "/"


def test_a_notice_goes_with_a_new_chair_or_after_an_hour(anna, boris, cyril):
    table_without(anna, boris)
    boris.open_table(2)
    assert REMOVED not in boris.read("/")
    table_without(anna, cyril)
    Notice.objects.update(at=timezone.now() - timedelta(minutes=61))
    assert REMOVED not in cyril.read("/")


def test_a_removed_player_stays_out_until_a_chair_is_kept_for_them(anna, boris):
    table = table_without(anna, boris)
    assert "Sit down" not in boris.read(table.get_absolute_url())
    assert "Kept out: Boris." in anna.read(table.get_absolute_url())
    boris.at(table, "sit")
    assert "cannot sit there" in boris.told
    assert seated(table) == ["Anna"]
    anna.at(table, "keep", name="Boris")
    boris.at(table, "sit")
    assert seated(table) == ["Anna", "Boris"]


def test_the_host_hears_that_a_kept_chair_was_turned_down(anna, boris):
    table = anna.open_table(2)
    anna.at(table, "keep", name="Boris")
    boris.at(table, "leave")
    assert "Boris has declined your invitation" in anna.read(table.get_absolute_url())
    identity.erase(boris.player)
    assert not Notice.objects.exists()


def test_being_kept_out_follows_a_merge(anna, boris, cyril):
    table = table_without(anna, boris)
    admin = Player.objects.create_user("Admin", is_staff=True, is_superuser=True)
    agreeing(Merge(cyril.player, boris.player), admin)
    assert list(table.kept_out.all()) == [cyril.player]
