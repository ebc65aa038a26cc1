"""Which game is played where, once the club has chosen one."""

import pytest

from club.roster.exporting import export
from game.models import Match
from lobby.models import Table
from tests.members.people import device, text
from tests.nights.evening import Evening, seated
from tests.standings.results import enter

pytestmark = pytest.mark.usefixtures("club_process")


def choose(laptop, game):
    assert laptop.post("/organiser/settings/", {"name": "Club", "rules_key": game}).url


def latest_game():
    return Match.objects.latest("pk").rules_key


def test_a_waiting_rated_table_and_a_single_result_follow_the_club(laptop, anna, bert):
    device(anna).post("/tables/new/", {"seats": 2})
    choose(laptop, "dudak")
    device(bert).post(f"/tables/{Table.objects.get().pk}/sit/")
    assert latest_game() == "dudak" and "Dudák" not in text(laptop.get("/tables/list/"))
    assert enter([anna, bert]).rules_key == "dudak"
    assert export("matches").decode().splitlines()[1].endswith(",dudak")
    assert "game to Dudák" in text(laptop.get("/organiser/log/"))
    choose(laptop, "pepan-durak")
    assert "Dudák" in text(laptop.get("/tables/list/"))


def test_only_friendly_and_practice_tables_choose_the_other_game(laptop, anna, bert):
    phone, other = device(anna), {"seats": 2, "game": "dudak"}
    assert "Choose Friendly" in text(phone.post("/tables/new/", other, follow=True))
    assert not Table.objects.exists()
    phone.post("/practice/")
    assert latest_game() == "pepan-durak"
    phone.post("/practice/", other)
    assert latest_game() == "dudak"
    phone.post("/tables/new/", other | {"kind": "friendly"})
    assert 'brass">Dudák' in text(laptop.get("/tables/list/"))
    device(bert).post(f"/tables/{Table.objects.get().pk}/sit/")
    assert (latest_game(), Match.objects.latest("pk").kind) == ("dudak", "friendly")


def test_an_open_night_keeps_its_game_and_its_word_for_the_loser(laptop):
    choose(laptop, "dudak")
    evening = Evening(3, full_rotation=False).start()
    choose(laptop, "pepan-durak")
    evening.play_round()
    evening.tap("cards", real_cards=1)
    [table] = evening.start(2).open_tables()
    assert "Only Dudák" in evening.page("/nights/table/", evening.players[0])
    evening.enter(table, 1, sorted(seated(table)))
    assert set(Match.objects.values_list("rules_key", flat=True)) == {"dudak"}
    for page in ("", "share/", "diplomas/?for=durak"):
        assert "Dudák of the night" in evening.page(f"/nights/{evening.id}/{page}")


def test_no_page_of_a_club_of_dudak_calls_the_loser_durak(laptop, anna, bert):
    choose(laptop, "dudak")
    enter([anna, bert])
    pages = "/ /nights/ /leaderboard/ /leaderboard/explained/ /history/ /tv/ /tv/results/"
    for path in (*pages.split(), f"/players/{bert.pk}/"):
        for language in ("en", "cs", "de"):
            page = device().get(path, headers={"accept-language": language}).text
            shown = page.replace("Pepan Durak", "").replace('"loser": "Durak"', "")
            assert "Durak" not in shown, (path, language)
