"""The match page in a browser, played as a person would: by looking and tapping."""

from collections.abc import Sequence

from playwright.sync_api import Locator, Page, expect

from game.engine import SUITS, parse_card

_HAS_REACHED = "(version) => document.querySelector('.board')?.dataset.version >= version"


class TablePage:
    def __init__(self, page: Page) -> None:
        """`page` is at a live match, or on its way to one."""
        self.page = page
        self.board = page.locator(".board[data-version]")
        self.prompt = page.locator(".prompt")
        self.result = page.locator(".result")
        self.board.wait_for()
        self._touch: bool = page.evaluate("navigator.maxTouchPoints > 0")

    @classmethod
    def open(cls, page: Page, match_id: int) -> "TablePage":
        page.goto(f"/matches/{match_id}/")
        return cls(page)

    @property
    def version(self) -> int:
        return int(self.board.get_attribute("data-version") or 0)

    @property
    def seat(self) -> int | None:
        return self._number("data-seat")

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the match is over."""
        return self._number("data-turn")

    def cards(self, selector: str = ".hand .held") -> list[str]:
        found = self.page.locator(f"{selector}[data-card]")
        return list(found.evaluate_all("all => all.map(each => each.dataset.card)"))

    def wait_for_version(self, version: int) -> None:
        self.page.wait_for_function(_HAS_REACHED, arg=version)

    def tap(self, target: Locator, **position: float) -> None:
        press = target.tap if self._touch else target.click
        press(position={"x": position["x"], "y": position["y"]} if position else None)

    def tap_card(self, card: str) -> None:
        # The corner, because the next card covers the middle.
        self.tap(self.page.locator(f'.hand [data-card="{card}"]'), x=16, y=20)

    def choose(self, move: str) -> None:
        action, *cards = move.split()
        if action == "declare":
            self.tap(self.page.locator(".actions .declare"))
            self.tap(self.page.locator(f'.suits [value="{cards[0]}"]'))
            return
        for card in cards:
            self.tap_card(card)
        if not cards:
            self.tap(self.page.locator(f".actions .{action}"))

    def play(self, move: str) -> None:
        """Choose, confirm, and wait for the server's answer."""
        version = self.version
        self.choose(move)
        self.tap(self.page.locator(".actions .confirm"))
        self.wait_for_version(version + 1)

    def baseline_move(self) -> str:
        """The baseline player's move, from what the page shows before anything is chosen."""
        hand, playable, trumps, pile, declarable, face_down = self.page.evaluate(
            """() => [
                ...[".hand .held", ".hand .playable", ".hand .trump", ".pile [data-card]",
                    ".hand .declarable"].map(
                    (part) => [...document.querySelectorAll(part)].map((c) => c.dataset.card)),
                !document.querySelector(".actions .reveal").hidden,
            ]"""
        )

        def cost(card: str) -> tuple[bool, int, int]:
            return card in trumps, parse_card(card).strength, SUITS.index(card[0])

        if not playable and declarable:
            return f"declare {max(SUITS, key=[card[0] for card in declarable].count)}"
        if not playable:
            return "reveal" if face_down else "take"
        first = min(playable, key=cost)
        if not pile:
            return f"lead {first}"
        others = sorted((card for card in hand if card != first), key=cost)
        return " ".join(["beat", first, *others[:1]])

    def play_baseline(self) -> None:
        """Wait for this player's turn, and make the baseline's move."""
        self.page.locator(".board.my-turn").wait_for()
        self.play(self.baseline_move())

    def resign(self) -> None:
        for button in ('[data-opens="menu"]', '[data-opens="resign"]', "[data-resign]"):
            self.tap(self.page.locator(button))
        expect(self.result).to_be_visible()

    def _number(self, attribute: str) -> int | None:
        text = self.board.get_attribute(attribute)
        return int(text) if text else None


def play_match(tables: Sequence[TablePage], moves: int | None = None) -> None:
    """Play the baseline on the pages of one match, to its result or for some moves.

    Seats without a page are waited for, so computer players may take part.
    """
    by_seat = {table.seat: table for table in tables}
    latest = max(tables, key=lambda table: table.version)
    made = 0
    while made != moves:
        version, turn = latest.board.evaluate("b => [Number(b.dataset.version), b.dataset.turn]")
        if not turn:
            for table in tables:
                expect(table.result.locator(".places")).to_be_visible()
            return
        if int(turn) in by_seat:
            latest = by_seat[int(turn)]
            latest.wait_for_version(version)
            latest.play_baseline()
            made += 1
        else:
            latest.wait_for_version(version + 1)
