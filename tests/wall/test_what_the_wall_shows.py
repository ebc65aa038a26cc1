import random
import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.members.models import Player
from club.site.models import Club
from club.wall import miniatures, stage
from game.bots.baseline import stand_in_move
from game.engine import DECK, DUDAK, PEPAN_DURAK, play, shuffle, start, view_of
from game.matches.entered import record_result
from game.matches.lifecycle import start_match
from game.matches.timekeeping import pause_clocks
from game.models import Move
from game.wording import SUIT_NAMES, card_name
from tests.support.markup import one_line

MATCHES = "/tv/stage/"
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_copy_from_another_test(monkeypatch):
    # Rolled-back tests reuse the ids of matches, which a club never does.
    monkeypatch.setattr(miniatures, "_shared", miniatures.Shared())


def players(*names):
    return [Player.objects.create_user(name).pk for name in names]


def start_matches(numbers):
    return [start_match(players(f"One {n}", f"Two {n}")).pk for n in numbers]


def shown(response):
    return [int(pk) for pk in re.findall(r'id="miniature-(\d+)"', response.text)]


def cards_in(html):
    html = one_line(html)
    coded = set(re.findall(r"\b[ALHB](?:10|[789UOKA])\b", html))
    for suit, ranks in re.findall(r'"chip suit-(\w)">.*?</svg>((?:<span>\w+</span>)+)', html):
        coded |= {suit + rank for rank in re.findall(r">(\w+)<", ranks)}
    return coded | {card for card in DECK if card_name(card) in html}


@pytest.mark.parametrize(
    ("size", "known_cards", "rules"),
    [(2, True, PEPAN_DURAK), (3, False, PEPAN_DURAK), (4, True, PEPAN_DURAK), (3, True, DUDAK)],
)
def test_a_miniature_shows_what_all_have_seen_and_no_other_card(client, size, known_cards, rules):
    Club(pk=1, known_cards=known_cards).save()
    chance = random.Random(size)
    deal = shuffle(size, chance, rules)
    match, state = start_match(players(*"wxyz"[:size]), deal=deal), start(deal)
    while not state.over and len(state.history) < 40:
        view, page = view_of(state, None), client.get(MATCHES).text
        assert cards_in(page) == set(state.pile[-4:]).union(*view.known if known_cards else ())
        trumps = (t for t, place in zip(view.trump_suits, view.places, strict=True) if not place)
        assert re.findall(r"Trump: (\w+)", page) == [SUIT_NAMES[t] for t in trumps if t]
        assert ('"small-game">Dudák' in page) == (rules == DUDAK)
        move = stand_in_move(view_of(state, state.turn), chance)
        state = play(state, move)
        number = len(state.history)
        Move.objects.create(match=match, number=number, text=str(move), at=timezone.now())


def test_the_pages_come_round_to_every_match(client, monkeypatch):
    ids = start_matches(range(14))
    pages = []
    for now in (0, 10, 20, 30):
        monkeypatch.setattr(stage, "time", SimpleNamespace(time=lambda now=now: now))
        pages.append(shown(client.get(MATCHES)))
    assert pages == [ids[:5], ids[5:10], ids[10:], ids[:5]]


def test_only_the_shown_matches_are_worked_out_and_only_once(client, monkeypatch):
    monkeypatch.setattr(stage, "time", SimpleNamespace(time=lambda: 0))
    views = []
    monkeypatch.setattr(miniatures, "view_of", lambda *a: views.append(a) or view_of(*a))
    counts = []
    start_matches([0])
    client.get(MATCHES)
    for numbers in ([1], range(2, 18)):
        start_matches(numbers)
        views.clear()
        with CaptureQueriesContext(connection) as queries:
            client.get(MATCHES)
        counts.append(len(queries))
    client.get(MATCHES)
    assert counts[0] == counts[1]
    assert [seat for _, seat in views] == [None] * 6


def test_a_new_name_and_a_pause_reach_the_shared_copy(client):
    start_matches([0])
    assert "One 0" in client.get(MATCHES).text
    player = Player.objects.get(username="One 0")
    player.username = "<i>Eins</i>"
    player.save()
    assert "&lt;i&gt;Eins" in client.get(MATCHES).text
    pause_clocks(True)
    assert "All clocks are paused." in client.get(MATCHES).text


def test_the_latest_results_name_the_winner_and_the_durak(client):
    ids = players("Anna", "Boris", "Cyril")
    record_result(dict(zip(ids, [3, 1, 2], strict=True)))
    record_result(dict(zip(ids, [1, 2, 2], strict=True)))
    lines = re.findall(r">(\w+)</dt><dd[^>]*>(\w+)<", one_line(client.get("/tv/results/").text))
    assert lines == [("Winner", "Anna"), ("Winner", "Boris"), ("Durak", "Anna")]


def test_a_damaged_match_does_not_blank_the_others(client):
    damaged, sound = start_matches(range(2))
    Move.objects.create(match_id=damaged, number=1, text="take", at=timezone.now())
    assert shown(client.get(MATCHES)) == [sound]
