"""What a viewer may know is worked out here from the Record, without the engine's View."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.engine import DECK, GAMES, Record
from harness.client import play_on
from tests.support.games import rules_of

CARD = re.compile(r"(?<![\w-])[ALHB](?:7|8|9|10|U|O|K|A)(?![\w-])")
DRAWING = re.compile(r'\sd="[^"]*"')  # In an SVG path, "H7" is a line.


def cards_in(text):
    text = DRAWING.sub("", text)
    return CARD.findall(text) + [card for card in DECK if card.name in text]


def may_know(record, seat):
    """For each version: their own dealt hand, and every card that has been played or revealed."""
    known = [set(record["hands"][seat]) if seat is not None else set()]
    for move, before in zip(record["moves"], Record.from_json(record).positions(), strict=False):
        shown = [record["trumps"][before.turn]] if move == "reveal" else move.split()[1:]
        known.append(known[-1].union(shown))
    return known


def leaks(frames, record, seat):
    known, version = may_know(record, seat), 0
    for frame in frames:
        version = frame.get("version", version)
        # An explanation repeats the text that was asked about.
        text = json.dumps({key: value for key, value in frame.items() if key != "move"})
        yield from set(cards_in(text)) - known[version]


def pry(table, spectator):
    """Ask about cards from every socket, on turn and off."""
    for socket in (*table.sockets, spectator):
        for card in DECK[::3]:
            socket.send(type="explain", move=f"beat {card} {DECK[1]}", seat=0)
        for move in ("reveal", "declare H"):
            socket.send(type="explain", move=move, seat=0)
        socket.send(type="ping", version=-1, seat=0)
        socket.send(type="ping")
        socket.next("pong")


def test_no_frame_of_many_matches_at_once_shows_a_hidden_card(server, new_table):
    tables = [new_table(server, 2 + n % 3, seed=n, rules=rules_of(n).key) for n in range(15)]

    def play(table):
        early = table.open()
        play_on(table.sockets, moves=5)
        late = table.open()
        pry(table, late)
        if table.match_id % 2:
            version = table.sockets[-1].move("resign")["version"]
            for socket in table.sockets:
                socket.at_version(version)
        last = play_on(table.sockets)
        for spectator in (early, late):
            spectator.at_version(last["version"])
        return [*table.sockets, early, late]

    with ThreadPoolExecutor(len(tables)) as pool:
        audiences = list(pool.map(play, tables))
    assert {sockets[0].state["rules"] for sockets in audiences} == set(GAMES)
    for table, sockets in zip(tables, audiences, strict=True):
        record = server.visitor().get(f"/matches/{table.match_id}/record.json").json()
        for socket in sockets:
            assert list(leaks(socket.frames, record, socket.state["seat"])) == []
        # Whatever their seat, all are told of the same known cards, and of no others.
        positions = list(Record.from_json(record).positions())
        for frame in (f for socket in sockets for f in socket.frames if f["type"] == "state"):
            shown = {card for entry in frame["history"] for card in entry.get("shown", ())}
            hands = positions[frame["version"]].hands
            assert frame["known"] == [[card for card in hand if card in shown] for hand in hands]
        # The check can fail: a player's frames do hold cards that a spectator may not know.
        assert list(leaks(sockets[0].frames, record, None))


MATCH_ROUTES = ["", "?move=3", "?seat=0", "record.json", "replay.json", "review.json", "outcome/"]
OTHER_PAGES = ["/", "/tv/", "/history/", "/leaderboard/", "/healthz", "/account/", "/organiser/"]
CARD_NAMES = re.compile(r'<script id="card-names".*?</script>')
ADMIN_PAGES = ["game/match/", "game/match/{}/change/", "game/match/{}/history/", "lobby/table/"]


@pytest.mark.parametrize(("size", "rules"), [(2, "pepan-durak"), (3, "dudak"), (4, "pepan-durak")])
def test_no_page_shows_a_hidden_card_of_a_live_match(server, new_table, size, rules):
    admin = server.member(f"Admin {size}", is_staff=True, is_superuser=True)
    stranger = server.member(f"Stranger {size}")
    # Error pages and the welcome are decorated with cards.
    pictures = [cards_in(stranger.get(path).text) for path in ("/nowhere/", "/organiser/")]
    pictures.append(cards_in(server.visitor().get("/").text))
    table = new_table(server, size, seed=size, rules=rules)
    public = set(cards_in(json.dumps(play_on(table.sockets, moves=4)["history"])))
    paths = [
        *(f"/matches/{table.match_id}/{route}" for route in MATCH_ROUTES),
        *(f"/admin/{page.format(table.match_id)}" for page in ADMIN_PAGES),
        *OTHER_PAGES,
        f"/players/{table.members[0].player_id}/",
    ]
    for viewer in (server.visitor(), table.members[0], admin):
        for path in paths:
            response = viewer.get(path)
            assert response.status_code < 500, path
            # A page that draws a table lists the whole deck, by code and by name, to translate it.
            assert cards_in("".join(CARD_NAMES.findall(response.text))) in ([], [*DECK, *DECK])
            shown = cards_in(CARD_NAMES.sub("", response.text))
            assert shown in pictures or set(shown) <= public, path
    assert set(cards_in(server.output())) <= public
    server.run("abort_match(match, 'admin')", match=table.match_id)
