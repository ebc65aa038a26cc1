"""The invented club that sits for the pictures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from club.server.trouble import Trouble
from harness.client import Frame, Member, Socket, play_on
from harness.server import ClubServer

# Only ever shown, never connected to.
JOIN_ADDRESS = "http://192.168.1.20:8000/"

_SIGN_IN = """
from club.site.models import Club
Club.objects.update(name="Demo club", announcement="")
result = []
for player in Player.objects.order_by("pk"):
    player.password = "md5$no$password"  # A claimed name that nobody can sign in to.
    player.without_phone = False
    player.save()
    client = Client()
    client.force_login(player)
    result.append([player.username, player.pk, client.session.session_key])
"""


class DemoClub:
    def __init__(self, server: ClubServer, sockets: ExitStack) -> None:
        self.server = server
        self.members = [Member(server.url, *each) for each in server.run(_SIGN_IN)]
        self._sockets = sockets

    def deal(
        self, players: Sequence[Member], seed: int, **options: Any
    ) -> tuple[int, list[Socket]]:
        match = self.server.start_match(players, seed, **{"clock_seconds": 0} | options)
        return match, self.open(players, match)

    def open(self, players: Sequence[Member], match: int) -> list[Socket]:
        return [self._sockets.enter_context(player.open_match(match)) for player in players]

    def fill_table(self, players: Sequence[Member], seats: int) -> str:
        """Opens a table in the lobby, seats the players there, and gives its path."""
        host, *guests = players
        opened = host.post("/tables/new/", seats=seats)
        path = opened.headers["location"]
        for guest in guests:
            guest.post(f"{path}sit/")
        return path

    def play_at_table(self, players: Sequence[Member], seed: int) -> tuple[int, list[Socket]]:
        """A match that began in the lobby, and so offers a rematch, but with a seeded deal."""
        self.server.run(
            """
            import game.matches.lifecycle
            from unittest.mock import patch
            from lobby import seating
            deal = shuffle(len(ids), random.Random(seed))
            with patch.object(game.matches.lifecycle, "shuffle", return_value=deal):
                table = seating.open_table(ids[0], len(ids))
                for guest in ids[1:]:
                    seating.sit(table.pk, guest)
            """,
            ids=[player.player_id for player in players],
            seed=seed,
        )
        match = self.server.run("result = current_match(id).pk", id=players[0].player_id)
        return match, self.open(players, match)

    def end_all_matches(self) -> None:
        self._sockets.close()
        self.server.run(
            """
            for match in Match.objects.filter(status="live"):
                abort_match(match.pk, Match.AbortReason.ADMIN)
            """
        )


def play_until(sockets: Sequence[Socket], wanted: Callable[[Frame], object]) -> Socket:
    """Plays on until the player on turn sees what is wanted, and gives their socket."""
    while (turn := play_on(sockets, 1)["turn"]) is not None:
        mover = next(socket for socket in sockets if socket.state["seat"] == turn)
        if wanted(mover.state):
            return mover
    raise Trouble("The deal never came to the position that the picture needs.")


@contextmanager
def demo_club(folder: Path) -> Iterator[DemoClub]:
    server = ClubServer(folder, ["--address", JOIN_ADDRESS], {"PEPAN_DATABASE_URL": ""})
    elsewhere = server.env.pop("PEPAN_DATA")  # `demo` refuses the folder that this names.
    made = server.command("demo", str(server.data), "--matches=240")
    server.env["PEPAN_DATA"] = elsewhere
    if made.returncode:
        raise Trouble(made.stderr)
    with server, ExitStack() as sockets:
        yield DemoClub(server, sockets)
