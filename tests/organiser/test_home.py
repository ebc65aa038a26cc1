"""The organiser's page shows what matters now."""

import re

from django.utils import timezone

from club.nights.models import Night
from club.server.logged import Logged
from club.site.action_log import log_download
from game.matches.lifecycle import start_match
from tests.members.people import device, member, text
from tests.standings.results import enter
from tests.support.markup import one_line

REMINDER = "No backup has been downloaded"


def home(phone):
    return text(phone.get("/organiser/"))


def test_storage_engines_are_a_page_further_on_and_nothing_leads_to_djangos_admin(laptop):
    engines, technical = "SQLite|PostgreSQL|Redis", text(laptop.get("/organiser/technical/"))
    assert re.search(engines, technical) and not re.search(engines, home(laptop))
    assert '"/admin/' not in technical + home(laptop) + text(laptop.get("/organiser/players/"))
    assert device(member("Anna")).get("/organiser/technical/").status_code == 403


def test_the_first_steps_show_until_members_have_played(laptop, anna, bert):
    assert "Before the first evening" in home(laptop)
    enter([anna, bert], [1, 2])
    assert "Before the first evening" not in home(laptop)


def test_pausing_is_offered_only_while_there_is_something_to_pause(laptop, anna, bert):
    def offered():
        return (
            " hidden" not in re.search(r'<form id="matches-now"[^>]*>', one_line(home(laptop)))[0]
        )

    assert not offered()
    start_match([anna.pk, bert.pk])
    assert offered()


def test_a_night_that_is_over_asks_for_a_backup_until_one_is_downloaded(laptop, olga):
    log_download(olga, Logged.BACKUP_DOWNLOADED)
    Night.objects.create()
    assert REMINDER not in home(laptop)
    Night.objects.update(is_open=False, ended_at=timezone.now())
    assert REMINDER in home(laptop)
    log_download(olga, Logged.BACKUP_DOWNLOADED)
    assert REMINDER not in home(laptop)
