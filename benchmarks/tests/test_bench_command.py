import asyncio
import json
import shutil
from collections import defaultdict

import pytest

from benchmarks.bench import main, peer
from benchmarks.bench.report import render
from benchmarks.bench.rounds import Hall, seated
from benchmarks.bench.schedule import Plan
from benchmarks.bench.summary import summarise
from benchmarks.soak.evidence import cards_in
from harness.requiring import require

PLAN = Plan(("50",), ("ours",), repeats=3, moves=1, seconds=1, workers=1)
USUAL = dict.fromkeys(
    ["moves_per_second", "p50_ms", "p99_ms", "cpu_ms_per_move", "bytes_per_move", "memory_mb"], 1.0
) | {"generator_cores": 0.2}


def summary_of(*columns):
    runs = defaultdict(lambda: defaultdict(list))
    for name, server, key, values in columns:
        runs[name][server] = [USUAL | {key: value} for value in values]
    return summarise(PLAN, runs, None)


def test_ratios_pair_the_runs_and_are_judged_by_their_median():
    summary = summary_of(
        ("flat_out_50", "ours", "moves_per_second", [900, 1000, 1200]),
        ("flat_out_50", "flat_file", "moves_per_second", [300, 500, 800]),
        ("flat_out_50", "memory", "moves_per_second", [1000, 1250, 1000]),
        ("flat_out_200", "ours", "memory_mb", [150]),
        ("flat_out_200", "flat_file", "memory_mb", [200]),
        ("flat_out_200", "memory", "memory_mb", [100]),
        ("after_1000_matches", "ours", "memory_mb", [100]),
        ("after_10000_matches", "ours", "memory_mb", [105]),
    )
    assert (summary["ratios"]["flat_file"], summary["ratios"]["memory"]) == (2, 0.9)
    assert summary["spreads"]["flat_file"] == {"lowest": 1.5, "highest": 3, "runs": [3, 2, 1.5]}
    assert summary["targets"] == {
        "flat_file": "met",
        "memory": "missed",
        "p99_at_200_tables": "not measured",
        "resident_at_200_tables": "missed",
        "cpu_200_to_20_tables": "not measured",
        "resident_after_10000_matches": "met",
    }
    assert "| 2× or more | 2.00× | 1.50–3.00 | met |" in render(summary)
    assert not summary["generator"]["limits_a_target"]


def test_a_busy_generator_is_reported():
    summary = summary_of(("flat_out_50", "ours", "generator_cores", [0.3, 0.95]))
    assert summary["generator"]["limits_a_target"]
    assert "may have been the limit in flat_out_50 (ours)" in render(summary)


@pytest.mark.parametrize("flags", [["--repeats", "0"], ["--moves", "x"], ["--scenarios", "7"]])
def test_bad_flags_are_refused_by_name(flags, capsys):
    with pytest.raises(SystemExit):
        main(flags)
    assert f"argument {flags[0]}" in capsys.readouterr().err


@pytest.mark.server
def test_without_node_it_says_so_and_measures_the_real_server_alone(monkeypatch, capsys):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "node" else which(name))
    main(["--json", "--scenarios", "10", "--repeats", "1", "--moves", "1", "--seconds", "1"])
    printed = capsys.readouterr()
    summary = json.loads(printed.out)
    assert "Node is not installed" in printed.err
    assert summary["ratios"]["flat_file"] is None
    assert summary["measurements"]["human_pace_10"]["ours"]["moves"] == 10
    flat_out = summary["measurements"]["flat_out_10"]["ours"]
    assert flat_out["moves"] >= 200
    assert all(flat_out[key] > 0 for key in USUAL)


@pytest.mark.parametrize("flat_file", [False, True])
@pytest.mark.server
def test_the_peer_plays_the_same_game_with_hidden_hands(tmp_path, flat_file):
    require(peer.prepare() is None, "boardgame.io")

    async def play():
        hall = Hall(10, spectators=1)
        async with seated(server, hall, hall.scripts("tests")) as tables:
            for table in tables:
                await table.play(1)
                deal, led = table.script.deal, table.script.end.history[0].move.cards
                for viewer in table.viewers:
                    own = () if viewer.seat is None else deal.hands[viewer.seat]
                    _, _, state, log = json.loads(viewer.latest.partition(b",")[2])
                    assert cards_in({"G": state["G"], "log": log}) == {*own, *led}
        return tables

    server = peer.Peer(tmp_path, flat_file)
    server.start()
    try:
        assert all(table.played == len(table.script) for table in asyncio.run(play()))
    finally:
        server.stop()
