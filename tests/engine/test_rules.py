import random

import pytest

from game.bots.baseline import baseline_move
from game.engine import (
    DUDAK,
    Deal,
    IllegalMove,
    State,
    durak,
    legal_moves,
    parse_card,
    parse_move,
    play,
    shuffle,
    start,
    view_of,
    winner,
)
from tests.support.games import each_game


def cards(text):
    return tuple(parse_card(word) for word in text.split())


def position(*seats, pile="", **fields):
    """Each seat is its hand, then `?card` for a face-down trump or `!card` for a revealed one."""

    def marked(seat, mark):
        return next((parse_card(word[1:]) for word in seat.split() if word[0] == mark), None)

    return State(
        hands=tuple(cards(" ".join(w for w in s.split() if w[0] not in "?!")) for s in seats),
        face_down=tuple(marked(seat, "?") for seat in seats),
        trumps=tuple(marked(seat, "!") for seat in seats),
        trump_suits=tuple(seat.partition("!")[2][:1] or None for seat in seats),
        pile=cards(pile),
        **{"places": (None,) * len(seats), **fields},
    )


def after(state, *moves):
    for move in moves:
        state = play(state, parse_move(move))
    return state


def legal(state):
    return {str(move) for move in legal_moves(state)}


def refusal(state, move, seat=None):
    with pytest.raises(IllegalMove) as raised:
        play(state, parse_move(move), seat)
    return raised.value


@pytest.mark.parametrize(("players", "counts"), [(2, [16, 16]), (3, [11, 11, 10]), (4, [8] * 4)])
@each_game
def test_all_cards_are_dealt_and_seat_zero_starts(players, counts, rules):
    state = start(shuffle(players, random.Random(1), rules))
    assert [state.card_count(seat) for seat in range(players)] == counts
    assert state.turn == 0


def test_reveal_brings_the_trump_into_the_hand_and_keeps_the_turn():
    state = after(position("A7 ?H9", "L7 ?B7"), "reveal")
    assert (state.hands[0], state.trump_suit(0), state.turn) == (("A7", "H9"), "H", 0)
    assert refusal(state, "reveal").code == "already_revealed"


def test_an_empty_pile_allows_only_leading_or_revealing():
    state = position("A7 L8 ?H9", "L7 ?B7")
    assert legal(state) == {"lead A7", "lead L8", "reveal"}
    assert refusal(state, "take").code == refusal(state, "beat A7 L8").code == "pile_empty"


def test_the_second_card_of_a_beat_becomes_the_top():
    state = after(position("HU A7 L8 ?B9", "L7 ?B7", pile="H10"), "beat HU A7")
    assert (state.pile, state.hands[0], state.turn) == (("H10", "HU", "A7"), ("L8",), 1)


def test_a_lower_card_does_not_beat():
    refused = refusal(position("H9 A7 ?B9", "L7 ?B7", pile="HK"), "beat H9 A7")
    assert str(refused) == "The 9 of hearts does not beat the King of hearts."


def test_a_trump_beats_other_suits_only_once_it_is_revealed():
    state = position("B7 A7 ?B9", "L7 ?L8", pile="HA")
    assert refusal(state, "beat B7 A7").code == "no_trump_yet"
    assert "beat B7 A7" in legal(after(state, "reveal"))


def test_a_trump_must_be_higher_to_beat_its_own_suit():
    assert legal(position("B7 A7 !B9", "L7 ?L8", pile="B8")) == {"take"}


def test_another_players_trump_means_nothing():
    assert refusal(position("L9 A7 !B9", "L7 !L8", pile="H7"), "beat L9 A7").code == "wrong_suit"


def test_only_the_very_last_card_beats_alone():
    assert legal(position("H9 !B9", "L7 ?L8", pile="H7")) == {"beat H9", "take"}
    assert refusal(position("H9 ?B9", "L7 ?L8", pile="H7"), "beat H9").code == "reveal_first"
    two_cards = position("H9 A7 !B9", "L7 ?L8", pile="H7")
    assert refusal(two_cards, "beat H9").code == "second_card_needed"
    assert refusal(two_cards, "beat H9 H9").code == "same_card"


def test_before_revealing_take_gets_the_unbroken_run_of_the_top_suit():
    state = after(position("?B9", "L7 ?L8", pile="H7 A8 H9 HK"), "take")
    assert (state.hands[0], state.pile, state.turn) == (("H9", "HK"), ("H7", "A8"), 1)


def test_after_revealing_take_gets_the_whole_pile():
    state = after(position("B7 !B9", "L7 ?L8", pile="H7 A8 H9"), "take")
    assert (state.hands[0], state.pile) == (("A8", "H7", "H9", "B7"), ())


def test_a_face_down_trump_keeps_an_empty_hand_in_the_game():
    state = after(position("A7 ?B9", "L7 ?L8"), "lead A7", "take")
    assert (state.places, legal(state)) == ((None, None), {"reveal"})


def test_going_out_takes_the_best_place_and_leaves_the_pile():
    state = after(position("H9 !B9", "L7 ?L8", "A7 ?A8", pile="H7"), "beat H9")
    assert (state.places, state.pile, state.turn) == ((1, None, None), ("H7", "H9"), 1)
    assert after(state, "take", "lead A7").turn == 1


def test_resigning_off_turn_takes_the_worst_place_and_keeps_the_turn():
    state = after(position("H9 ?B9", "L7 ?L8", "A7 ?A8"), "resign 1")
    assert (state.places, state.turn, state.discarded) == ((None, 3, None), 0, ("L7", "L8"))
    assert refusal(state, "resign 1").code == "already_out"
    assert after(state, "resign 0").places == (2, 3, 1)


def test_resigning_on_turn_passes_the_turn():
    assert after(position("H9 ?B9", "L7 ?L8", "A7 ?A8"), "resign 0").turn == 1


def test_a_seat_moves_only_for_itself():
    state = position("H9 ?B9", "L7 ?L8")
    assert refusal(state, "lead L7", seat=1).code == "not_your_turn"
    assert refusal(state, "resign 0", seat=1).code == "bad_move"
    assert refusal(state, "resign 2").code == "no_such_seat"
    assert refusal(after(state, "resign 0"), "take").code == "match_over"


def test_the_turn_limit_places_by_fewest_cards_and_shares_ties():
    state = position("H9 !B9", "L7 ?L8", "A7 A9 !A8", "B7 B8 ?BU", turns_played=299)
    assert after(state, "lead H9").places == (1, 2, 2, 4)


def test_reveal_and_resign_do_not_count_towards_the_turn_limit():
    state = position("H9 ?B9", "L7 ?L8", "A7 ?A8", turns_played=299)
    assert after(state, "reveal", "resign 2").turn == 0


@pytest.mark.parametrize(
    ("places", "first", "last"),
    [((2, 1), 1, 0), ((1, 1), None, None), ((1, 2, 3, 3), 0, None), ((None, 3, None), None, 1)],
)
def test_winner_and_durak_hold_their_place_alone(places, first, last):
    assert (winner(places), durak(places)) == (first, last)


def test_guessing_a_card_gets_one_answer_wherever_it_lies():
    state = position("H9 ?B9", "L7 ?L8")
    assert {str(refusal(state, f"lead {card}")) for card in ("B9", "L7", "L8")} == {
        "That card is not in your hand."
    }


def dudak(*seats, **fields):
    """A position of Dudák in which nobody has declared."""
    return position(*seats, rules=DUDAK, **fields)


def test_declaring_gives_a_trump_once_and_keeps_the_turn():
    state = dudak("B7 A7", "L7", pile="HA", turns_played=299)
    assert legal(state) == {"declare A", "declare L", "declare H", "declare B", "take"}
    assert refusal(state, "beat B7 A7").code == "not_declared"
    assert refusal(state, "declare B", seat=1).code == "not_your_turn"
    declared = after(state, "declare b")
    assert (declared.turn, legal(declared)) == (0, {"beat B7 A7", "take"})
    assert refusal(declared, "declare A").code == "already_declared"


def test_any_suit_may_be_declared_even_on_an_empty_pile():
    state = after(dudak("B7 A7", "L7 L8"), "declare H", "lead A7", "declare H")
    assert state.trump_suits == ("H", "H")


def test_each_game_refuses_the_others_way_to_a_trump():
    assert refusal(dudak("B7", "L7"), "reveal").code == "no_trump_card"
    assert refusal(position("B7 ?B9", "L7 ?L8"), "declare B").code == "bad_move"


@pytest.mark.parametrize(
    "text", ["declare", "declare X", "declare H7", "declare H B", "declare AL"]
)
def test_a_declaration_names_one_suit(text):
    with pytest.raises(IllegalMove, match="not a move"):
        parse_move(text)


def test_in_dudak_take_always_gets_the_whole_pile():
    state = after(dudak("B7", "L7", pile="H7 A8 H9"), "take")
    assert (state.hands[0], state.pile) == (("A8", "H7", "H9", "B7"), ())


@pytest.mark.parametrize(
    ("pile", "move"), [("", "lead H9"), ("A8 H7", "beat H9"), ("A8 H7", "beat H9 B7")]
)
@pytest.mark.parametrize("others", [["L7"], ["L7", "A7"]])
def test_in_dudak_the_pile_leaves_play_however_a_player_goes_out(pile, move, others):
    state = after(dudak(move[5:], *others, pile=pile), move)
    assert (state.places[0], state.pile) == (1, ())
    assert state.history[-1].cleared == cards(f"{pile} {move[5:]}")


def test_in_dudak_a_resignation_leaves_the_pile():
    assert after(dudak("H9", "L7", "A7", pile="H7"), "resign 0").pile == ("H7",)


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("H7 H8 H9 B7 B8 L7", "declare B"),
        ("B7 B8 L7 L8", "declare L"),
        ("H7 H8", "take"),
        ("HA B7 B8", "beat HA B7"),
    ],
)
def test_the_baseline_declares_its_longest_other_suit_only_when_stuck(hand, move):
    assert str(baseline_move(view_of(dudak(hand, "A7", pile="HK"), 0))) == move


def perft(state, depth):
    moves = legal_moves(state)
    return len(moves) if depth == 1 else sum(perft(play(state, m), depth - 1) for m in moves)


def test_move_sequences_match_the_count_of_an_independent_program():
    hands = ("A9 AO L9 LA B9 BO BA", "A8 A10 H7 H9 HU HK B7", "AK L8 LU LO B8 B10 BK")
    deal = Deal((*map(cards, hands), cards("A7 AU LK H8 H10 HO BU")), cards("AA L10 L7 HA"))
    assert [perft(start(deal), depth) for depth in range(1, 6)] == [8, 28, 170, 1304, 11824]


def test_move_sequences_of_dudak_match_a_count_by_hand():
    # Four declarations and two leads. After a lead, the next may declare four ways, beat or take.
    state = dudak("H7 H8", "H9", "A7")
    assert [perft(state, depth) for depth in (1, 2)] == [4 + 2, 4 * 2 + 2 * (4 + 2)]
