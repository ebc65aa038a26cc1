import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.members.models import Player
from club.roster.exporting import export
from club.standings.chart import MAX_POINTS, chart_of
from club.standings.templatetags.standings import leaders
from club.standings.views import boards
from game.matches.lifecycle import abort_match, start_match
from game.models import Match
from tests.standings.results import (
    finish,
    finish_at_random,
    players,
    start_season,
    void,
)

pytestmark = [pytest.mark.usefixtures("club_process"), pytest.mark.postgresql]


def listed(client, **query):
    return client.get("/history/", query).context["matches"]


def names(client, **query):
    return [line.name for line in client.get("/leaderboard/", query).context["rows"]]


def test_history_is_paged_newest_first_and_leaves_out_live_matches(client):
    anna, bert = players("Anna", "Bert")
    matches = [finish([anna, bert]) for _ in range(27)]
    start_match([anna.pk, bert.pk])
    assert listed(client) + listed(client, page=2) == matches[::-1]
    assert listed(client, page=99) == listed(client, page=2)
    assert f"?player={anna.pk}&amp;page=2" in client.get(f"/history/?player={anna.pk}").text


def test_history_is_filtered_by_id_or_by_name(client):
    rehor, bert, cleo = players("Řehoř Čížek", "Bert", "Cleo")
    [numbered] = players(str(rehor.pk))
    own, other = finish([rehor, bert]), finish([numbered, cleo])
    assert listed(client, player=rehor.pk) == listed(client, player=" řehoř  ČÍŽEK") == [own]
    assert listed(client, name=numbered.username) == [other]
    assert client.get("/history/", {"player": "cizek"}).context["suggestions"] == [rehor]


@pytest.mark.parametrize("text", ["nobody", "9" * 30, "²", "a\0b", "-1", "%"])
def test_odd_queries_get_a_page(client, text):
    finish(players("Anna", "Bert"))
    assert "No such player" in client.get("/history/", {"player": text, "page": text}).text
    assert names(client, period=text, sort=text, page=text) == ["Anna", "Bert"]


def test_history_marks_void_matches_and_says_who_aborted(client):
    anna, bert, olga = players("Anna", "Bert", "Olga")
    void(finish([anna, bert]))
    abort_match(start_match([anna.pk, bert.pk]).pk, Match.AbortReason.ADMIN, by=olga.pk)
    text = client.get("/history/").text
    assert "Aborted by Olga." in text
    assert ">Void<" in text


def test_the_leaderboard_sorts_both_ways_and_always_shows_your_own_line(client, monkeypatch):
    zoe, cenek, dora = players("Zoe", "Čeněk", "dora")
    finish([zoe, cenek, dora])
    finish([cenek, dora])
    assert names(client, sort="name") == ["Čeněk", "dora", "Zoe"]
    assert names(client, sort="duraks")[0] == "dora"
    assert names(client, sort="-matches")[0] == "Zoe"
    monkeypatch.setattr(boards, "ROWS_A_PAGE", 1)
    client.force_login(dora)
    assert names(client) == ["Zoe", "dora"]


def test_a_profile_adds_up_results_and_keeps_practice_apart(client):
    anna, bert, cleo = players("Anna", "Bert", "Cleo")
    finish([anna, bert])
    finish(["easy", bert, anna], kind=Match.Kind.PRACTICE)
    finish([anna, "strong", "easy"], kind=Match.Kind.PRACTICE)
    finish([anna, bert], kind=Match.Kind.FRIENDLY)
    void(finish([bert, anna]))
    finish([anna, bert, cleo], [1, 1, 3])
    finish([cleo, bert, anna])
    finish([anna, cleo])
    start_match([anna.pk, bert.pk])
    career = client.get(f"/players/{anna.pk}/").context["career"]
    assert {size: (t.matches, t.wins, t.duraks) for size, t in career.by_size.items()} == {
        2: (3, 3, 0),
        3: (2, 0, 1),
    }
    practice = {level: (t.matches, t.wins, t.duraks) for level, t in career.practice.items()}
    assert practice == {"easy": (1, 0, 1), "strong": (1, 1, 0)}
    assert (career.winning.current, career.winning.longest) == (1, 2)
    assert (career.never_durak.current, career.never_durak.longest) == (1, 3)
    against = career.opponents[bert.pk]
    assert (against.ahead, against.level, against.behind) == (2, 1, 1)


def test_an_erased_player_has_no_profile_and_no_rank(client):
    anna, _ = seated = players("Anna", "Bert")
    finish(seated)
    Player.objects.filter(pk=anna.pk).update(erased=True)
    assert "Anna" not in client.get(f"/players/{anna.pk}/").text
    assert names(client) == ["Bert"]


def played_days_ago(match, days):
    Match.objects.filter(pk=match.pk).update(ended_at=timezone.now() - timedelta(days=days))


def test_six_months_without_a_rated_match_take_a_player_off_the_lists_until_the_next(admin):
    anna, bert, cleo = players("Anna", "Bert", "Cleo")
    played_days_ago(finish([anna, bert, cleo]), 185)
    played_days_ago(finish([anna, cleo]), 185)
    assert names(admin) == []
    assert "Show everyone" in admin.get("/leaderboard/").text
    played_days_ago(finish([bert, cleo]), 180)
    finish([anna, bert], kind=Match.Kind.FRIENDLY)

    def ranks(**query):
        lines = admin.get("/leaderboard/", query).context["rows"]
        return [(line.rank, line.name) for line in lines]

    def on_profiles():
        return [admin.get(f"/players/{each.pk}/").context["rank"] for each in (anna, bert, cleo)]

    everyone = [(1, "Anna"), (2, "Bert"), (3, "Cleo")]
    assert (ranks(), on_profiles()) == ([(1, "Bert"), (2, "Cleo")], [None, 1, 2])
    assert [line.name for line in leaders(8)] == ["Bert", "Cleo"]
    assert ranks(everyone=1) == everyone
    assert b"\n1,Anna," in export("leaderboard")
    finish([anna, cleo])
    assert (ranks(), on_profiles()) == (everyone, [1, 2, 3])
    assert "Show everyone" not in admin.get("/leaderboard/").text


def test_a_long_chart_is_thinned_but_keeps_its_peak():
    chart = chart_of([1500] * 1234 + [1700] + [1500] * 4000)
    heights = [float(point.split(",")[1]) for point in chart.line.split()]
    assert len(heights) <= MAX_POINTS + 3
    assert (min(heights), max(heights)) == (0, 100)
    assert chart_of([1500]).grid


def test_markup_in_a_name_stays_text(client):
    anna, _ = seated = players("<b>Anna</b>", "Bert")
    match = finish(seated)
    for path in (
        *("/history/", "/leaderboard/", "/leaderboard/top/", f"/players/{anna.pk}/"),
        *(f"/matches/{match.pk}/outcome/", f"/history/?player={anna.pk}", "/history/?name=<b>"),
    ):
        text = client.get(path).text
        assert "&lt;b&gt;Anna" in text
        assert "<b>" not in text


def test_the_number_of_queries_does_not_grow_with_the_club(client):
    rng, everyone = random.Random(2), players(*"ABCD")
    admin = Player.objects.create_superuser("Olga")
    client.force_login(admin)
    finish(everyone)
    start_season("Spring")
    paths = [
        *(f"/leaderboard/?period={period}" for period in ("all", "season", "tonight")),
        *("/history/?page=3", f"/history/?player={everyone[0].pk}", f"/players/{everyone[0].pk}/"),
        *("/organiser/players/", "/organiser/matches/"),
        *("/admin/members/player/", "/admin/game/match/"),
    ]

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    finish(everyone)
    small = {path: queries(path) for path in paths}
    finish_at_random(everyone + players(*(f"Player {n}" for n in range(20))), 70, rng)
    assert {path: queries(path) for path in paths} == small
