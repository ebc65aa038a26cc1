import pytest

pytestmark = pytest.mark.django_db


def ask(client, *moves):
    return client.get("/learn/lesson.json", {"move": moves}).json()


def endings(client, moves=()):
    answer = ask(client, *moves)
    if answer["step"] is None:
        yield moves, answer["states"][-1]
        return
    assert answer["states"][-1]["legal"]
    for move in answer["states"][-1]["legal"]:
        yield from endings(client, (*moves, move))


def test_every_way_through_the_lesson_teaches_all_four_moves_and_wins(client):
    ways = list(endings(client))
    assert len(ways) == 6
    for moves, last in ways:
        assert {move.split()[0] for move in moves} == {"lead", "beat", "take", "reveal"}
        assert last["winner"] == last["seat"]


def test_the_engine_says_why_a_move_is_illegal(client):
    refused = ask(client, "lead A7", "beat L8 B9")["refused"]
    assert "8 of leaves" in refused
    assert "10 of leaves" in refused


def test_a_legal_move_that_was_not_asked_for_is_not_called_illegal(client):
    assert ask(client, "lead LK")["refused"].startswith("The rules allow that")


@pytest.mark.parametrize("moves", [[""], ["lead ZZ"], ["resign 1"], ["resign"], ["take"] * 50])
def test_nonsense_is_refused(client, moves):
    assert list(ask(client, *moves)) == ["refused"]
