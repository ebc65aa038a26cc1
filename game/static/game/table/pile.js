// The whole pile, and on it the move that is being chosen, as it will land.

import { cardHolder, cardName } from "./cards.js";
import { element, setChildren } from "./dom.js";
import { boxOf, pilePlaces, put } from "./layout.js";
import { fill } from "./words.js";

export class Pile {
  #root;
  #holders = new Map();
  #slots = [emptySlot(), emptySlot()];
  #count = 0;
  #widest;

  constructor(root, widest) {
    this.#widest = widest;
    this.#root = root;
  }

  /** `slots` cards are asked for, `landing` are those chosen, and a take would get `takes`. */
  draw(pile, { slots, landing, takes, taking }) {
    const cards = [...pile, ...landing];
    this.#count = pile.length;
    this.#holders = new Map(
      cards.map((card) => [card, this.#holders.get(card) ?? cardHolder("li", card)]),
    );
    const open = this.#slots.slice(landing.length, Math.max(slots, pile.length ? 0 : 1));
    this.#slots.forEach((slot, index) => (slot.dataset.order = slots === 2 ? index + 1 : ""));
    setChildren(this.#root, [...this.#holders.values(), ...open]);
    cards.forEach((card, index) => {
      const holder = this.#holders.get(card);
      const isLanding = index >= pile.length;
      const isTaken = !isLanding && index >= pile.length - takes;
      holder.classList.toggle("landing", isLanding);
      holder.classList.toggle("takeable", isTaken && !landing.length);
      holder.classList.toggle("chosen", isTaken && taking);
      holder.classList.toggle("dimmed", taking && !isTaken);
      holder.setAttribute("aria-hidden", isLanding);
      const name = cardName(card);
      const isTop = index === pile.length - 1;
      holder.setAttribute("aria-label", isTop ? topCard(name) : name);
    });
  }

  arrange() {
    const all = [...this.#root.children];
    const slots = all.length - this.#count;
    const places = pilePlaces(this.#count, slots, boxOf(this.#root), this.#widest);
    all.forEach((holder, index) => put(holder, places[index]));
  }
}

export const topCard = (name) => fill(gettext("Top card: %(card)s"), { card: name });

function emptySlot() {
  const slot = element("li", "held slot");
  slot.setAttribute("aria-hidden", "true");
  return slot;
}
