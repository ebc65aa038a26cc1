"""A member or visitor who uses the server over HTTP and sockets, without a browser."""

import json
import secrets
from collections.abc import Callable, Sequence
from typing import Any, Self

import httpx
from websockets.sync.client import connect

from game.engine import SUITS, parse_card
from harness.waiting import PATIENCE

Frame = dict[str, Any]


class Socket:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.raw = connect(
            url, additional_headers=headers, open_timeout=PATIENCE, proxy=None, max_queue=None
        ).__enter__()
        self.frames: list[Frame] = []
        self.state: Frame = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.raw.close()

    def send(self, **frame: Any) -> None:
        self.raw.send(json.dumps(frame))

    def next(self, kind: str, such_that: Callable[[Frame], object] = lambda _: True) -> Frame:
        """Read on until a frame of this type."""
        return self.read_until(lambda frame: frame["type"] == kind and such_that(frame))

    def read_until(self, wanted: Callable[[Frame], object]) -> Frame:
        while True:
            frame: Frame = json.loads(self.raw.recv(PATIENCE))
            self.frames.append(frame)
            if frame["type"] in ("state", "status"):
                self.state = self.state | frame | {"type": "state"}
            if wanted(frame):
                return frame

    def until(self, holds: Callable[[Frame], object]) -> Frame:
        """Read on until the latest state, with later `status` frames applied, is as wanted."""
        if not (self.state and holds(self.state)):
            self.read_until(lambda _: self.state and holds(self.state))
        return self.state

    def at_version(self, version: int) -> Frame:
        return self.until(lambda state: state["version"] >= version)

    def move(self, text: str) -> Frame:
        """Play at the version last seen. Gives the next `state`, or the refusal."""
        self.send(type="move", move=text, version=self.state["version"])
        return self.read_until(lambda frame: frame["type"] in ("state", "refused"))


class Member:
    def __init__(self, url: str, name: str = "", player_id: int = 0, session: str = "") -> None:
        self.url, self.name, self.player_id = url, name, player_id
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)
        self.http.cookies.set("csrftoken", secrets.token_hex(16), domain="127.0.0.1")
        if session:
            self.http.cookies.set("sessionid", session, domain="127.0.0.1")

    def get(self, path: str) -> httpx.Response:
        return self.http.get(path)

    def post(self, path: str, **fields: Any) -> httpx.Response:
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})

    def socket(self, path: str, **headers: str) -> Socket:
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = {"Cookie": cookies, "Origin": self.url, **headers}
        return Socket(self.url.replace("http", "ws") + path, headers)

    def open_match(self, match_id: int) -> Socket:
        socket = self.socket(f"/ws/matches/{match_id}/")
        socket.next("state")
        return socket


def baseline_choice(state: Frame) -> str:
    """The baseline player's move, from a `state` frame alone."""
    trump = state["trump_suits"][state["seat"]]

    def cost(move: str) -> list[tuple[bool, int, int]]:
        cards = map(parse_card, move.split()[1:])
        return [(card.suit == trump, card.strength, SUITS.index(card.suit)) for card in cards]

    plays: list[str] = [move for move in state["legal"] if move.startswith(("lead", "beat"))]
    if plays:
        return min(plays, key=cost)
    if suits := [card[0] for card in state["beaters_if_declared"]]:
        return f"declare {max(SUITS, key=suits.count)}"
    return "reveal" if "reveal" in state["legal"] else "take"


def play_on(sockets: Sequence[Socket], moves: int | None = None) -> Frame:
    """Play the baseline in every seat, to the end or for some moves. Gives the last state."""
    by_seat = {socket.state["seat"]: socket for socket in sockets}
    state = max((socket.state for socket in sockets), key=lambda each: each["version"])
    stop_at = None if moves is None else state["version"] + moves
    while state["turn"] is not None and state["version"] != stop_at:
        mover = by_seat[state["turn"]]
        state = mover.move(baseline_choice(mover.at_version(state["version"])))
        assert state["type"] == "state", state
    for socket in sockets:
        socket.at_version(state["version"])
    return state
