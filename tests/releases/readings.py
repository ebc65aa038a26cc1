"""What a program can read from a kept club, and must still read in every later release."""

import csv

from harness.client import Member
from tests.server.clubs import succeeds

PASSWORD = "an invented club's password"
_EXPORTS = ("players", "matches", "leaderboard", "night", "season")
# These follow the time and the open sockets, not what is stored.
_PASSING_KEYS = {"revision", "clock", "watching", "connected"}


def readings(server, facts):
    player = Member(server.url, session=facts["sessions"][0])
    with player.open_match(facts["live"]) as socket:
        state = _lasting(socket.state)
    return {
        "state": state,
        "record": player.get(f"/matches/{facts['finished']}/record.json").json(),
        **{what: _exported(server, what) for what in _EXPORTS},
    }


def _exported(server, what):
    return list(csv.DictReader(succeeds(server, "export", what).lstrip("\ufeff").splitlines()))


def _lasting(value):
    if isinstance(value, dict):
        return {key: _lasting(each) for key, each in value.items() if key not in _PASSING_KEYS}
    return [_lasting(each) for each in value] if isinstance(value, list) else value
