"""Puts players and seeded matches into a running club, from a process beside the server.

No route deals a chosen hand, so this calls the routine that the lobby calls.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.engine import Deal
from harness.server import ClubServer

# Players made in one transaction: few enough that no move waits long for it.
BATCH = 20


class Account(NamedTuple):
    player_id: int
    name: str
    session: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": f"sessionid={self.session}"}


def make_accounts(server: ClubServer, count: int, password: str | None = None) -> list[Account]:
    """New players, each signed in."""
    code = """
        from django.contrib.auth.hashers import make_password
        from django.db import transaction
        result, hashed = [], make_password(password)
        with transaction.atomic():
            for _ in range(count):
                player = Player.objects.create_user(f"Player {Player.objects.count() + 1}")
                player.password = hashed
                player.save(update_fields=["password"])
                client = Client()
                client.force_login(player)
                result.append((player.pk, player.get_username(), client.session.session_key))
    """
    return [
        Account(*row)
        for made in range(0, count, BATCH)
        for row in server.run(code, count=min(BATCH, count - made), password=password)
    ]


def deal_matches(
    server: ClubServer,
    groups: Sequence[Sequence[Account | str]],
    deals: Sequence[Deal],
    **options: Any,
) -> list[int]:
    """Start a match for each group of players and bot levels. Gives the matches' ids."""
    match_ids: list[int] = server.run(
        """
        from game.engine import GAMES
        result = []
        for occupants, hands, trumps, game in matches:
            hands = tuple(tuple(map(parse_card, hand)) for hand in hands)
            deal = Deal(hands, tuple(map(parse_card, trumps)), GAMES[game])
            result.append(start_match(occupants, deal=deal, **options).pk)
        """,
        matches=[
            (
                [o if isinstance(o, str) else o.player_id for o in group],
                deal.hands,
                deal.trumps,
                deal.rules.key,
            )
            for group, deal in zip(groups, deals, strict=True)
        ],
        options=options,
    )
    return match_ids
