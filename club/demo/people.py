"""Names for invented players. The surnames are words from the game, so none is anyone's own."""

import random
from itertools import count, islice, product

_FIRST = (
    "Alena Bedřich Clara Dušan Eliška Florian Greta Honza Ida Jürgen Květa Lukáš Marta Norbert "
    "Olga Přemysl Quentin Růžena Šárka Tomáš Ulrike Věra Wanda Xaver Yvonne Zdeněk"
)
_LAST = "Acorn Leaf Heart Bell Unter Ober Trump Shuffle Žalud Kule Srdce Eichel Schelle Laub"


def invented_names(how_many: int, rng: random.Random) -> list[str]:
    names = [" ".join(parts) for parts in product(_FIRST.split(), _LAST.split())]
    rng.shuffle(names)
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1) for name in names)
    return list(islice(numbered, how_many))
