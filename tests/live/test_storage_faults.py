import os
import sqlite3
from contextlib import closing

import psutil
import pytest
from django.utils import timezone

from club.members.models import Player
from game.matches.lifecycle import start_match
from game.matches.storing import NewMove, store_moves
from game.models import Match, Move
from game.signals import match_finishing
from harness.client import baseline_choice, play_on

pytestmark = pytest.mark.postgresql

sqlite_only = pytest.mark.skipif(
    "PEPAN_TEST_POSTGRES" in os.environ, reason="it breaks SQLite's own file"
)


def assert_refused_and_unchanged(table):
    mover = table.sockets[0]
    refusal = mover.move(baseline_choice(mover.state))
    assert refusal["code"] == "not_saved"
    assert "nothing has changed" in refusal["message"]
    mover.send(type="ping")
    assert mover.next("pong")["version"] == 0


@sqlite_only
def test_a_locked_database_refuses_the_move_until_the_lock_is_gone(server, new_table):
    table = new_table(server)
    with closing(sqlite3.connect(server.data / "club.sqlite3", timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert_refused_and_unchanged(table)
        assert table.open(1).state["hand"]
    assert play_on(table.sockets)["version"] == len(table.stored_moves())


@sqlite_only
@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process's files")
def test_a_full_disk_refuses_the_move_until_there_is_room(server, new_table):
    table = new_table(server)
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    try:
        assert_refused_and_unchanged(table)
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert table.stored_moves() == []
    assert play_on(table.sockets)["version"] == len(table.stored_moves())


def test_after_a_kill_every_acknowledged_move_is_there_and_play_goes_on(server, new_table):
    table = new_table(server, 4)
    before = play_on(table.sockets, moves=9)
    server.kill()
    server.start()
    sockets = [table.open(seat) for seat in range(4)]
    assert sockets[0].state["history"] == before["history"]
    assert play_on(sockets)["status"] == "finished"


def test_one_matchs_failure_does_not_undo_anothers_move_in_the_same_commit(transactional_db):
    players = [Player.objects.create_user(name).pk for name in "ABCD"]
    healthy, failing = start_match(players[:2]), start_match(players[2:])

    def fail(**kwargs):
        raise RuntimeError("no ratings today")

    match_finishing.connect(fail)
    try:
        stored, error = store_moves(
            [
                NewMove(healthy.pk, 1, "reveal", "person", timezone.now()),
                NewMove(failing.pk, 1, "resign 0", "person", timezone.now(), (2, 1)),
            ]
        )
    finally:
        match_finishing.disconnect(fail)
    assert (stored, str(error)) == (True, "no ratings today")
    assert list(Move.objects.values_list("match", flat=True)) == [healthy.pk]
    assert Match.objects.get(pk=failing.pk).is_live
    assert failing.seats.filter(playing=True, place=None).count() == 2


def test_only_the_moves_whose_number_is_taken_are_turned_away(transactional_db):
    players = [Player.objects.create_user(name).pk for name in "ABCD"]
    first, second = start_match(players[:2]), start_match(players[2:])
    moves = [NewMove(match.pk, 1, "reveal", "person", timezone.now()) for match in (first, second)]
    assert store_moves(moves[:1]) == [True]
    assert store_moves(moves) == [False, True]
    assert Move.objects.count() == 2
