"""Frames that are put together from kept parts equal those that are made afresh."""

import json
import random
from functools import partial

import pytest

from game.engine import view_of
from game.live import frames
from game.live.state_frames import StateFrames
from tests.support.games import game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_also_when_a_room_skips_moves_and_viewers_come_and_go(players):
    rng = random.Random(players)
    for seed in range(players - 2, 60, 3):  # The seed sets the number of players.
        kept = StateFrames()
        for state in game(seed, resigning=0.02):
            if rng.random() < 0.3:
                continue
            view, authors = partial(view_of, state), ["bot"] * len(state.history)
            kept.update({"turn": state.turn}, view(None), authors)
            shared = {"turn": state.turn, "history": frames.history_entries(state.history, authors)}
            for seat in rng.sample([None, *range(players)], players):
                afresh = json.dumps(shared | frames.own_keys(view(seat)))
                assert json.loads(kept.frame_for(seat, view)) == json.loads(afresh)
