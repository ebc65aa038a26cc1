import itertools

import pytest

_numbers = itertools.count(1)


class Table:
    """A match of new members, with a socket open for each."""

    def __init__(self, server, size=2, bots=(), opened=True, **options):
        self.members = [server.member(f"Member {next(_numbers)}") for _ in range(size)]
        self.match_id = server.start_match([*self.members, *bots], **options)
        self._server, self._opened = server, []
        self.sockets = [self.open(seat) for seat in range(size)] if opened else []
        for socket in self.sockets:
            socket.until(
                lambda state: all(p["opened"] and p["connected"] for p in state["players"])
            )

    def open(self, seat=None):
        member = self._server.visitor() if seat is None else self.members[seat]
        self._opened.append(member.open_match(self.match_id))
        return self._opened[-1]

    def stored_moves(self):
        code = "result = list(Move.objects.filter(match=match).values_list('text', flat=True))"
        return self._server.run(code, match=self.match_id)

    def close(self):
        for socket in self._opened:
            socket.close()


@pytest.fixture
def new_table():
    tables = []

    def make(server, *arguments, **options):
        tables.append(Table(server, *arguments, **options))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
