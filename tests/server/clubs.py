"""Looking into backups, and a small club to make them of."""

import json
from typing import NamedTuple
from zipfile import ZipFile

from harness.client import Member, play_on


class Evening(NamedTuple):
    admin: Member
    other: Member
    finished: int
    live: int
    version: int


def play_an_evening(server):
    """One finished match, and one in progress at a lobby table."""
    members = [server.member("Řehoř", is_staff=True, is_superuser=True), server.member("Иван")]
    finished = server.start_match(members, rated=True)
    play_on([member.open_match(finished) for member in members])
    table = members[0].post("/tables/new/", seats=2).headers["Location"]
    members[1].post(f"{table}sit/")
    live = int(members[0].get(table).headers["Location"].split("/")[2])
    state = play_on([member.open_match(live) for member in members], moves=2)
    return Evening(*members, finished, live, state["version"])


def carries_on(server, evening):
    """The same phones are still signed in, and finish the match where it stood."""
    sessions = [member.http.cookies["sessionid"] for member in (evening.admin, evening.other)]
    sockets = [Member(server.url, session=each).open_match(evening.live) for each in sessions]
    assert sockets[0].state["version"] >= evening.version
    return play_on(sockets)["turn"] is None


def tables_in(backup):
    """Each table's rows, as dictionaries."""
    with ZipFile(backup) as file:
        return {
            label: [
                dict(zip(table["columns"], row, strict=True))
                for line in file.read(f"tables/{label}.jsonl").splitlines()
                for row in json.loads(line)
            ]
            for label, table in json.loads(file.read("manifest.json"))["tables"].items()
        }


def succeeds(server, *arguments):
    result = server.command(*map(str, arguments))
    assert result.returncode == 0, result.stderr
    return result.stdout


def fails(server, *arguments):
    """The one line with which a command declines."""
    result = server.command(*map(str, arguments))
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line
