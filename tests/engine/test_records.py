import io
import json
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.bots.baseline import baseline_move
from game.cli.record_file import MAX_RECORD_CHARACTERS, read_records
from game.engine import (
    DUDAK,
    PEPAN_DURAK,
    BrokenRecord,
    Record,
    RefusedRecord,
    play,
    shuffle,
    start,
    view_of,
)
from harness.server import ROOT, clean_environment


def played_record(rules):
    deal = shuffle(2, random.Random(0), rules)
    state = start(deal)
    while not state.over:
        state = play(state, baseline_move(view_of(state, state.turn)))
    return Record(("Anna", "Řehoř"), deal, tuple(str(event.move) for event in state.history))


RECORD, DUDAK_RECORD = played_record(PEPAN_DURAK), played_record(DUDAK)
DUDAK_DATA = DUDAK_RECORD.to_json()
DATA = RECORD.to_json()
LINE = json.dumps(DATA, ensure_ascii=False)
PRETTY = json.dumps(DATA, ensure_ascii=False, indent=2)


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return [entry.record for entry in read_records(io.BufferedReader(io.BytesIO(data)))]


TWO_RECORDS = {
    "lines": f"{LINE}\n{LINE}\n",
    "marks": f"\ufeff{LINE}\n\ufeff{LINE}",
    "crlf and blank lines": f"\r\n{LINE}\r\n\r\n{LINE}\r\n",
    "cr": f"{LINE}\r{LINE}\r",
    "pretty": f"{PRETTY}\n{PRETTY}".replace("\n", "\r\n"),
    "wrapped": f"{LINE}\n{LINE}".replace(' "moves"', '\n "moves"'),
    "no newline between": LINE + LINE,
    "array": json.dumps([DATA, DATA], indent=1),
    "array of lines": f"[\n{LINE},\n{LINE}\n]",
    "utf-16": f"{LINE}\n{LINE}".encode("utf-16"),
    "utf-16 without a mark": f"{LINE}\n{LINE}".encode("utf-16-be"),
    "lower case": f"{LINE}\n{LINE}".lower(),
    "windows-1250": f"{LINE}\n{LINE}".encode("cp1250"),
    "unknown keys": "\n".join([json.dumps(DATA | {"note": {"a": [1]}})] * 2),
}


@pytest.mark.parametrize("form", TWO_RECORDS)
def test_a_file_reads_the_same_however_it_was_saved(form):
    positions = [record.final_position() for record in read(TWO_RECORDS[form])]
    assert positions == [RECORD.final_position()] * 2


def test_each_game_has_its_own_format_and_reads_back():
    assert DATA["format"] == 1
    assert list(DATA) == ["format", "players", "hands", "trumps", "moves"]
    assert list(DUDAK_DATA.items())[:2] == [("format", 2), ("rules", "dudak")]
    assert list(DUDAK_DATA)[2:] == ["players", "hands", "moves"]
    retyped = json.dumps(DUDAK_DATA | {"format": "2", "rules": "DUDÁK"})
    assert read(f"{json.dumps(DUDAK_DATA)}\n{LINE}\n{retyped}") == [
        DUDAK_RECORD,
        RECORD,
        DUDAK_RECORD,
    ]


BROKEN = {
    "dealt twice": json.dumps(DATA | {"trumps": [DATA["trumps"][0]] * 2}),
    "wrong hand sizes": json.dumps(DATA | {"hands": [DATA["hands"][0], []]}),
    "unknown format": json.dumps(DATA | {"format": 3}),
    '"rules" is missing': json.dumps(DATA | {"format": 2}),
    "unknown rules 'skat'": json.dumps(DUDAK_DATA | {"rules": "skat"}),
    "unknown rules \"['dudak']": json.dumps(DUDAK_DATA | {"rules": ["dudak"]}),
    "Dudák has format 2": json.dumps(DATA | {"rules": "dudak"}),
    "2 players hold [16, 16]": json.dumps(DUDAK_DATA | {"hands": DATA["hands"]}),
    "2 to 4 hands": json.dumps(DATA | {"hands": []}),
    "'X9' is not a card": json.dumps(DATA | {"trumps": ["X9", "H7"]}),
    "3 players but 2 hands": json.dumps(DATA | {"players": ["a", "b", "c"]}),
    '"moves" needs a list': json.dumps(DATA | {"moves": "take"}),
    '"format" is missing': "{}",
    "must be a JSON object": "42",
    "cut short": '{"format": 1, "hands": [',
    "not valid JSON": PRETTY.replace('"trumps":', "trumps"),
    "at column": "my games",
    "nested too deeply": "[" * 100_000,
    "at most 1,000,000": "x" * (MAX_RECORD_CHARACTERS + 5),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_record_names_its_cause_and_the_others_are_still_read(cause):
    before, broken, after = read(f"{LINE}\n{BROKEN[cause]}\n{LINE}\n")
    assert before == after == RECORD
    assert cause in str(broken)


@given(st.integers(1, len(LINE) - 1))
def test_a_line_cut_anywhere_is_one_broken_record(length):
    broken, whole = read(f"{LINE[:length]}\n{LINE}\n")
    assert isinstance(broken, BrokenRecord)
    assert whole == RECORD


@given(st.binary() | st.text('{}[]",:\n 1a\\').map(str.encode))
def test_any_bytes_give_broken_records_and_never_a_crash(data):
    assert all(isinstance(record, BrokenRecord) for record in read(data))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("H7"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.sampled_from(sorted(DATA)), ANY_JSON)
def test_any_value_under_any_key_is_read_or_named_as_the_fault(key, value):
    (record,) = read(json.dumps(DATA | {key: value}))
    try:
        assert isinstance(record, BrokenRecord) or record.final_position().hands
    except RefusedRecord:
        assert key == "moves"


def replay(*arguments, text="", data):
    command = [sys.executable, str(ROOT / "manage.py"), "replay", *arguments]
    env = clean_environment(PEPAN_DATA=str(data))
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=env)


def test_replay_prints_a_line_for_each_record_and_opens_no_data(tmp_path):
    illegal = json.dumps(DATA | {"moves": ["reveal", "reveal"]})
    done = replay("-", "--json", text=f"{LINE}\nnonsense\n{illegal}\n", data=tmp_path / "club")
    finished, broken, refused = map(json.loads, done.stdout.splitlines())
    assert (finished["turn"], finished["legal"], finished["places"]) == (None, [], [2, 1])
    assert (list(broken), refused) == (["error"], {"illegal_move": 1})
    assert "already revealed" in done.stderr
    assert done.returncode == 1
    assert not (tmp_path / "club").exists()


def test_replay_names_the_winner_and_the_loser(tmp_path):
    (tmp_path / "game.json").write_text(f"{PRETTY}\n{json.dumps(DUDAK_DATA)}", "utf-8-sig")
    done = replay(str(tmp_path / "game.json"), data=tmp_path)
    pepan_durak, dudak = done.stdout.splitlines()
    assert pepan_durak == "line 1: ok, 18 moves; places 2, 1; winner Řehoř; Durak Anna"
    assert dudak.endswith("; winner Řehoř; Dudák Anna")
    assert done.returncode == 0


def test_replay_says_when_it_cannot_read_the_file(tmp_path):
    done = replay(str(tmp_path / "missing.json"), data=tmp_path)
    assert (done.returncode, done.stderr.startswith("Cannot read")) == (1, True)
