"""What the server itself renders and answers for a match, live or over."""

import random
import re

import pytest
from django.utils import timezone

from club.members.models import Player
from game.bots.baseline import baseline_move
from game.engine import DECK, DUDAK, PEPAN_DURAK, Record, play, shuffle, start, view_of
from game.matches.lifecycle import abort_match, resign_player, start_match
from game.matches.progress import progress_of
from game.matches.results import store_places
from game.models import Match, Move
from tests.standings.results import enter
from tests.support.games import each_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    return [Player.objects.create_user(name) for name in ("Anna", "<i>Bert</i>", "Cyril")]


def deal_for(players, rules):
    return shuffle(len(players), random.Random(3), rules)


def live_match(players, rules=PEPAN_DURAK):
    return start_match([player.pk for player in players], deal=deal_for(players, rules))


def finished_match(players, rules=PEPAN_DURAK):
    match, state = live_match(players, rules), start(deal_for(players, rules))
    while not state.over:
        move = baseline_move(view_of(state, state.turn))
        state = play(state, move)
        Move.objects.create(
            match=match, number=len(state.history), text=move, by="person", at=timezone.now()
        )
    store_places(match.pk, state.places)
    return match, state


@each_game
def test_the_page_of_a_live_match_names_no_card_but_the_whole_deck(client, players, rules):
    match = live_match(players, rules)
    client.force_login(players[0])
    html = client.get(f"/matches/{match.pk}/").text
    html, dictionaries = re.subn(r'<script id="card-names".*?</script>', "", html)
    assert dictionaries == 1
    assert not set(re.findall(r"\w+", html)) & set(DECK)


def test_a_live_match_has_no_replay_even_for_someone_who_is_out(client, players):
    match = live_match(players)
    resign_player(players[0].pk)
    client.force_login(players[0])
    assert client.get(f"/matches/{match.pk}/replay.json").status_code == 404
    assert client.get(f"/matches/{match.pk}/record.json").status_code == 404
    page = client.get(f"/matches/{match.pk}/?move=0").text
    assert "You are the Durak" in page
    assert "Back to the lobby" in page


@each_game
def test_a_finished_match_shows_places_moves_and_record_without_scripts(client, players, rules):
    match, state = finished_match(players, rules)
    html = client.get(f"/matches/{match.pk}/").text
    rows = re.findall(r"<li.*?</li>", re.search(r'"places">.*?</ol>', html, re.S)[0], re.S)
    for row, place, title in ((rows[0], 1, "Winner"), (rows[2], 3, rules.loser)):
        assert f"/players/{players[state.places.index(place)].pk}/" in row
        assert title in row
    assert html.count('class="move"') == len(state.history)
    assert f"/matches/{match.pk}/record.json" in html
    assert "<i>Bert" not in html
    assert html.count("pile cleared") == (2 if rules.going_out_clears_pile else 0)
    record = Record.from_json(client.get(f"/matches/{match.pk}/record.json").json())
    assert record.final_position() == state


@each_game
def test_the_replay_has_every_position_with_all_32_cards(client, players, rules):
    match, state = finished_match(players, rules)
    replay = client.get(f"/matches/{match.pk}/replay.json").json()
    assert len(replay["positions"]) == len(replay["history"]) + 1 == len(state.history) + 1
    assert replay["positions"][-1]["places"] == list(state.places)
    for number, position in enumerate(replay["positions"]):
        cleared = [
            card for entry in replay["history"][:number] for card in entry.get("cleared", ())
        ]
        held = [card for hand in position["hands"] for card in hand]
        cards = [*held, *cleared, *position["pile"], *filter(None, position["face_down"])]
        assert sorted(cards) == sorted(DECK)


def test_a_match_is_of_the_clubs_game_unless_its_rules_or_its_deal_say_otherwise(club_of_dudak):
    deal = shuffle(2, random.Random(0))
    options = ({}, {"rules": PEPAN_DURAK}, {"deal": deal})
    started = [start_match(["easy", "easy"], **each).pk for each in options]
    stored = [progress_of(Match.objects.get(pk=pk)).state.rules for pk in started]
    assert stored == [DUDAK, PEPAN_DURAK, PEPAN_DURAK]
    with pytest.raises(ValueError, match="dealt for Pepan Durak"):
        start_match(["easy", "easy"], rules=DUDAK, deal=deal)


def test_a_game_is_named_only_where_it_is_not_the_clubs(client, players, request):
    matches = [finished_match(players, rules)[0] for rules in (PEPAN_DURAK, DUDAK)]

    def named():
        paths = ["/history/", *(match.get_absolute_url() for match in matches)]
        label = re.compile(r'(?:badge brass|game-name)"[^>]*>(Dudák|Pepan Durak)<')
        return [label.findall(client.get(path).text) for path in paths]

    # The table's own label is on every page, and shows only over a match of that game.
    assert named() == [["Dudák"], ["Dudák"], ["Dudák"] * 2]
    request.getfixturevalue("club_of_dudak")
    assert named() == [["Pepan Durak"], ["Pepan Durak"] * 2, ["Pepan Durak"]]


def test_a_resignation_replays(client, players):
    match = live_match(players[:2])
    resign_player(players[1].pk)
    replay = client.get(f"/matches/{match.pk}/replay.json").json()
    assert replay["positions"][-1]["places"] == [1, 2]
    assert "resigns" in client.get(f"/matches/{match.pk}/").text


def test_an_aborted_match_says_who_aborted_it_or_why(client, players):
    match = live_match(players[:2])
    abort_match(match.pk, Match.AbortReason.ADMIN, by=players[2].pk)
    assert "Aborted by Cyril." in client.get(f"/matches/{match.pk}/").text
    match = live_match(players[:2])
    abort_match(match.pk, Match.AbortReason.UNOPENED)
    html = client.get(f"/matches/{match.pk}/").text
    assert "A player never opened the match." in html
    assert "Winner" not in html


def test_a_void_match_says_that_it_does_not_count(client, players):
    match, _ = finished_match(players)
    Match.objects.filter(pk=match.pk).update(status=Match.Status.VOID)
    assert "The match is void" in client.get(f"/matches/{match.pk}/").text


def test_a_match_with_real_cards_has_places_only(client, players):
    match = enter(players, [1, 1, 3])
    html = client.get(f"/matches/{match.pk}/").text
    assert "First place is shared" in html
    assert html.count('class="place"') == 3
    assert "page.js" not in html
    assert "record.json" not in html
    assert client.get(f"/matches/{match.pk}/replay.json").status_code == 404
