import json
import subprocess
import sys
from dataclasses import replace

import pytest

from game.bots.levels import LEVELS
from game.cli import advise, arena
from game.engine import DUDAK, legal_moves
from tests.bots.games import wild_record

FINISHED = wild_record(1, resignations=0)
UNFINISHED = replace(FINISHED, moves=FINISHED.moves[:5])
LEGAL = {str(move) for move in legal_moves(UNFINISHED.final_position())}


def line(record):
    return json.dumps(record.to_json()) + "\n"


@pytest.mark.parametrize("level", LEVELS)
def test_advise_gives_a_legal_move_or_a_dash(level, tmp_path, capsys):
    (path := tmp_path / "games.jsonl").write_text(line(UNFINISHED) + line(FINISHED))
    assert advise.main([str(path), "--level", level, "--think", "5"]) == 0
    move, none = capsys.readouterr().out.splitlines()
    assert move in LEGAL
    assert none == "-"


def test_advise_follows_each_records_rules(tmp_path, capsys):
    record = wild_record(1, resignations=0, rules=DUDAK)
    stuck = next(n for n, state in enumerate(record.positions()) if is_stuck(state))
    (path := tmp_path / "games.jsonl").write_text(line(replace(record, moves=record.moves[:stuck])))
    assert advise.main([str(path), "--level", "normal"]) == 0
    assert capsys.readouterr().out.startswith("declare ")


def is_stuck(state):
    return {move.action for move in legal_moves(state)} == {"declare", "take"}


def test_arena_plays_the_game_that_it_is_asked_for(capsys):
    def heading_and_result(*more):
        assert arena.main(["baseline", "baseline", "--deals", "9", "--seed", "1", *more]) == 0
        return [row.split("mean")[0] for row in capsys.readouterr().out.splitlines()[1:3]]

    usual, dudak = heading_and_result(), heading_and_result("--rules", "dudak")
    assert "Durak (95%" in usual[0]
    assert "Dudák (95%" in dudak[0]
    assert usual[1] != dudak[1]


def test_advise_keeps_its_lines_in_step_past_bad_records(tmp_path, capsys):
    illegal = replace(FINISHED, moves=("take",))
    (path := tmp_path / "games.jsonl").write_text("{oops}\n" + line(illegal) + line(UNFINISHED))
    assert advise.main([str(path), "--think", "0"]) == 1
    out, err = capsys.readouterr()
    assert out.splitlines()[:2] == ["-", "-"]
    assert out.splitlines()[2] in LEGAL
    assert "line 1: not valid JSON" in err
    assert "line 2: move 1 is refused" in err


def test_advise_answers_each_record_as_it_arrives():
    program = "from game.cli.advise import main; main(['-', '--think', '5'])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        for _ in range(2):
            print(line(UNFINISHED), end="", file=process.stdin, flush=True)
            assert process.stdout.readline().strip() in LEGAL


def test_arena_results_depend_on_the_seed_and_not_on_the_jobs(capsys):
    def results(*more):
        assert arena.main(["normal", "easy", "baseline", "--deals", "30", *more]) == 0
        return [row.split("mean")[0] for row in capsys.readouterr().out.splitlines()[2:]]

    alone = results("--seed", "1")
    assert [row.split()[0] for row in alone] == ["normal", "easy", "baseline"]
    assert alone == results("--seed", "1", "--jobs", "2")
    assert alone != results("--seed", "2")


@pytest.mark.parametrize(
    ("command", "arguments", "complaint"),
    [
        (arena, ["easy"], "2 to 4 players"),
        (arena, ["easy", "easy", "--deals", "0"], "not a whole number from 1"),
        (arena, ["easy", "easy", "--rules", "skat"], "knows pepan-durak and dudak"),
        (advise, ["-", "--think", "soon"], "not a whole number from 0"),
    ],
)
def test_bad_options_are_explained(command, arguments, complaint, capsys):
    with pytest.raises(SystemExit):
        command.main(arguments)
    assert complaint in capsys.readouterr().err
