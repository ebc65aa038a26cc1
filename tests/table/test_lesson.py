import re

import pytest

pytestmark = pytest.mark.django_db


def ask(client, *moves, game=""):
    return client.get("/learn/lesson.json", {"move": moves, "game": game}).json()


def endings(client, game, moves=()):
    answer = ask(client, *moves, game=game)
    if answer["step"] is None:
        yield moves, answer["states"][-1]
        return
    assert answer["states"][-1]["legal"]
    for move in answer["states"][-1]["legal"]:
        yield from endings(client, game, (*moves, move))


@pytest.mark.parametrize(
    ("game", "count", "trump_move"), [("pepan-durak", 6, "reveal"), ("dudak", 2, "declare")]
)
def test_every_way_through_a_lesson_teaches_all_four_moves_and_wins(
    client, game, count, trump_move
):
    ways = list(endings(client, game))
    assert len(ways) == count
    for moves, last in ways:
        assert {move.split()[0] for move in moves} == {"lead", "beat", "take", trump_move}
        assert last["winner"] == last["seat"]


def taught(client, query=""):
    """The games of the rules page, the guided hand's page and its first position."""
    return (
        re.search(r'class="eyebrow">(.*?)<', client.get(f"/rules/{query}").text)[1],
        re.search(r'id="game"[^>]*>"(.*?)"', client.get(f"/learn/{query}").text)[1],
        client.get(f"/learn/lesson.json{query}").json()["states"][0]["rules"],
    )


def test_pepan_durak_is_taught_unless_the_other_game_is_asked_for(client):
    assert taught(client) == ("Pepan Durak", "pepan-durak", "pepan-durak")
    assert taught(client, "?game=dudak") == ("Dudák", "dudak", "dudak")
    for path in ("/rules/", "/learn/", "/learn/lesson.json"):
        assert client.get(path, {"game": "../base"}).status_code == 404


def test_a_club_of_dudak_teaches_it_with_no_word_of_revealing(client, club_of_dudak):
    assert taught(client) == ("Dudák", "dudak", "dudak")
    page = client.get("/rules/").text
    assert "?game=pepan-durak" in page
    assert not re.search("reveal|face.down|the Durak", page, re.I)


def test_the_engine_says_why_a_move_is_illegal(client):
    refused = ask(client, "lead A7", "beat L8 B9")["refused"]
    assert "8 of leaves" in refused
    assert "10 of leaves" in refused


def test_a_legal_move_that_was_not_asked_for_is_not_called_illegal(client):
    assert ask(client, "lead LK")["refused"].startswith("The rules allow that")


@pytest.mark.parametrize("moves", [[""], ["lead ZZ"], ["resign 1"], ["resign"], ["take"] * 50])
def test_nonsense_is_refused(client, moves):
    assert list(ask(client, *moves)) == ["refused"]
