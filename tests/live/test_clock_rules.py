import random
import time
from dataclasses import replace

from game.engine import DUDAK, PEPAN_DURAK, Action, Move, parse_move, play, shuffle, start
from game.live import frames
from game.live.clocks import (
    Duty,
    Task,
    deadline,
    hold,
    missed_two_turns,
    ms_until_cancelled,
    next_duty,
)
from game.matches.info import MatchInfo, SeatInfo
from game.matches.progress import Progress
from game.runtime.presence import Audience

HERE = SeatInfo(1, "Anna", None, opened=True, away_since=None)
AWAY = replace(HERE, away_since=1100.0)
LATE = replace(HERE, opened=False)
UNHURRIED = replace(HERE, more_time=True)
BOT = SeatInfo(None, "easy", "easy", opened=True, away_since=None)


def info(*seats, clock=90, paused=False):
    return MatchInfo(0, seats, clock, clock_from=1000.0, paused=paused)


def progress(players=2, *moves, by="person", at=1050.0, rules=PEPAN_DURAK):
    result = Progress(start(shuffle(players, random.Random(0), rules)))
    for move in moves:
        result = result.advanced(play(result.state, parse_move(move)), by, at)
    return result


def test_the_clock_runs_from_the_last_move_or_the_last_restart():
    assert deadline(info(HERE, HERE), progress()) == 1090
    assert next_duty(info(HERE, HERE), progress(2, "lead LA"), None) == Duty(Task.STAND_IN, 1140)
    assert deadline(info(HERE, HERE), progress(2, "lead LA", at=500.0)) == 1090


def test_a_seat_with_more_time_is_waited_for_twice_as_long_and_no_other_is():
    seats, second_turn = (UNHURRIED, HERE), progress(2, "lead LA")
    assert next_duty(info(*seats), progress(), None) == Duty(Task.STAND_IN, 1180)
    assert deadline(info(*seats, clock=20), progress()) == 1040
    assert deadline(info(*seats), second_turn) == 1140
    assert next_duty(info(*seats, clock=0), progress(), None) is None
    assert next_duty(info(*seats, clock=0), progress(), 1030.0) == Duty(Task.STAND_IN, 1150)


def test_frames_give_the_tables_clock_and_each_seats_own():
    table = replace(info(UNHURRIED, HERE), clock_from=time.time() + 3600)  # The clock was put back.
    clock = frames.clock_keys(table, progress())["clock"]
    assert (clock["seconds"], clock["left_ms"]) == (90, 180_000)
    assert frames.clock_keys(table, progress(2, "lead LA"))["clock"]["left_ms"] == 90_000
    players = frames.people_keys(table, Audience(frozenset(), 0))["players"]
    assert [player["clock_seconds"] for player in players] == [180, 90]


def test_no_clock_runs_until_everyone_has_opened_the_match():
    assert deadline(info(HERE, LATE), progress()) is None
    assert next_duty(info(HERE, LATE), progress(), None) == Duty(Task.CANCEL, 1090)


def test_the_wait_for_a_latecomer_counts_down_and_no_move_prolongs_it():
    late, moved = info(HERE, LATE), progress(2, "lead LA")
    assert next_duty(late, moved, 0.0) == Duty(Task.CANCEL, 1090)
    left = [ms_until_cancelled(late, moved, now) for now in (0, 1000, 1060, 2000)]
    assert left == [90_000, 90_000, 30_000, 0]
    for not_counting in (info(HERE, HERE), info(HERE, LATE, paused=True)):
        assert ms_until_cancelled(not_counting, moved, 1060) is None


def test_no_stand_in_plays_in_a_match_that_somebody_has_not_opened():
    for seats in ((LATE, HERE), (AWAY, LATE), (BOT, LATE), (LATE, LATE)):
        for clock in (0, 20):
            assert next_duty(info(*seats, clock=clock), progress(), 0.0).task is Task.CANCEL


def test_someone_who_resigned_is_not_waited_for():
    assert hold(info(HERE, HERE, LATE), progress(3, "resign 2")) is None


def test_without_a_clock_only_a_minute_offline_on_turn_brings_the_stand_in():
    no_clock = info(HERE, HERE, clock=0)
    assert next_duty(no_clock, progress(), None) is None
    assert next_duty(no_clock, progress(), 1030.0) == Duty(Task.STAND_IN, 1090)
    assert next_duty(no_clock, progress(2, "lead LA"), 10.0) == Duty(Task.STAND_IN, 1110)


def test_the_only_person_at_a_table_without_a_clock_is_waited_for_half_an_hour():
    alone = info(HERE, BOT, clock=0)
    assert next_duty(alone, progress(), None) is None
    assert next_duty(alone, progress(), 1030.0) == Duty(Task.ABANDON, 2830)
    assert next_duty(info(HERE, BOT, HERE, clock=0), progress(3), 1030.0).task is Task.STAND_IN
    assert next_duty(info(HERE, BOT), progress(), 1030.0) == Duty(Task.STAND_IN, 1090)


def test_a_player_who_can_only_take_gets_the_same_time_as_any_other():
    can_beat, must_take = progress(2, "lead L7", "reveal"), progress(2, "lead LA", "reveal")
    must_take = replace(must_take, state=replace(must_take.state, hands=((), ("A7", "A9"))))
    duties = {next_duty(info(HERE, HERE), each, None) for each in (can_beat, must_take)}
    assert duties == {Duty(Task.STAND_IN, 1140)}


def test_the_stand_in_is_prompt_for_someone_away_and_after_its_own_reveal():
    assert next_duty(info(AWAY, HERE), progress(), None) == Duty(Task.STAND_IN, 1001.5)
    revealed = progress(2, "reveal", by="stand_in")
    assert next_duty(info(HERE, HERE), revealed, None) == Duty(Task.STAND_IN, 1051.5)


def test_a_pause_stops_clocks_and_stand_ins():
    for seats in ((HERE, HERE), (AWAY, HERE), (HERE, LATE), (AWAY, AWAY)):
        assert next_duty(info(*seats, paused=True), progress(), 0.0) is None


def test_with_everyone_away_the_match_closes_after_half_an_hour():
    assert next_duty(info(AWAY, AWAY), progress(), 0.0) == Duty(Task.ABANDON, 2900)
    assert next_duty(info(BOT, AWAY), progress(), 0.0) == Duty(Task.ABANDON, 2900)
    resigned = progress(3, "resign 2")
    assert next_duty(info(AWAY, AWAY, HERE), resigned, 0.0) == Duty(Task.ABANDON, 2900)


def test_stand_ins_finish_it_instead_if_someone_has_gone_out():
    one_out = progress(3, "reveal", at=1200.0)
    one_out = replace(one_out, state=replace(one_out.state, places=(None, None, 1)))
    assert next_duty(info(AWAY, AWAY, HERE), one_out, 0.0) == Duty(Task.STAND_IN, 3000)


def test_computer_players_hurry_once_no_person_is_left():
    seats = info(BOT, BOT, HERE)
    assert next_duty(seats, progress(3), None).task is Task.BOT
    assert next_duty(seats, progress(3, "resign 2"), None).task is Task.HURRIED_BOT


def test_a_reveal_is_not_a_missed_turn():
    once = progress(2, "reveal", "lead LA", "take", by="stand_in")
    assert not missed_two_turns(once, 0)
    twice = once.advanced(play(once.state, Move(Action.LEAD, ("L7",))), "stand_in", 0)
    assert missed_two_turns(twice, 0)


def test_a_stand_ins_declaration_is_half_a_turn_too():
    declared = progress(2, "declare H", by="stand_in", rules=DUDAK)
    assert next_duty(info(HERE, HERE), declared, None) == Duty(Task.STAND_IN, 1051.5)
    assert not missed_two_turns(progress(2, "declare H", "lead LA", by="stand_in", rules=DUDAK), 0)
