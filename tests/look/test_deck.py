"""The sprite holds every card, and only what survives an external <use> in Safari."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

from game.engine.cards import DECK, SUITS

ROOT = Path(__file__).parents[2]
SPRITE = ROOT / "game/static/game/deck.svg"
ELEMENTS = list(ElementTree.parse(SPRITE).iter())
BY_ID = {element.get("id"): element for element in ELEMENTS if element.get("id")}
SIGNS = {"A": "acorn", "L": "leaf", "H": "heart", "B": "bell"}


def tag(element):
    return element.tag.rpartition("}")[2]


def parts(name):
    """The id of every part that is drawn for `name`, once for each time it is drawn."""
    for element in BY_ID[name].iter():
        if href := element.get("href"):
            yield href[1:]
            yield from parts(href[1:])


def test_there_is_a_symbol_for_each_card_each_suit_and_the_back():
    symbols = {e.get("id"): e.get("viewBox") for e in ELEMENTS if tag(e) == "symbol"}
    cards = dict.fromkeys([*DECK, "back"], "0 0 100 150")
    assert symbols == cards | {f"suit-{suit}": "0 0 100 100" for suit in SUITS}


def test_ids_are_unique_and_every_reference_is_to_one_of_them():
    assert len(BY_ID) == sum("id" in element.attrib for element in ELEMENTS)
    assert {e.get("href") for e in ELEMENTS if tag(e) == "use"} <= {f"#{name}" for name in BY_ID}


def test_each_card_shows_its_own_rank_and_only_its_own_suit():
    for card in DECK:
        drawn = set(parts(card))
        assert {part for part in drawn if part.startswith("rank-")} == {f"rank-{card.rank}"}
        assert drawn & set(SIGNS.values()) == {SIGNS[card.suit]}


def test_a_number_card_has_that_many_pips():
    for card in DECK:
        if card.rank.isdigit():
            assert list(parts(card)).count(f"pip-{card.suit}") == int(card.rank), card


def test_the_sprite_is_plain_shapes_without_styles_or_fonts():
    shapes = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
    assert {tag(element) for element in ELEMENTS} <= shapes
    assert not [element for element in ELEMENTS if "style" in element.attrib]


def test_the_deck_and_all_site_styles_fit_their_share_of_a_first_visit():
    files = [SPRITE, *(ROOT / "club/site/static/site").glob("*.css")]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 45_000
