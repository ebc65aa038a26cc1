// The cards at the near side of the table: one tab stop, with arrow keys between the cards.

import { cardHolder, cardName } from "./cards.js";
import { setChildren } from "./dom.js";
import { markKnown } from "./known.js";
import { boxOf, handPlaces, handRows, put } from "./layout.js";
import { fill } from "./words.js";

export class Hand {
  #root;
  #holders = new Map();
  #stop = 0;

  constructor(root) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("focusin", (event) => this.#setStop(this.#all.indexOf(event.target)));
  }

  get #all() {
    return [...this.#root.children];
  }

  /**
   * `playable` is the set of cards that stand out, or null when none is being asked for.
   * `declarable` lists those that would beat if their suit were declared.
   */
  draw(cards, { trump, known, chosen, playable, declarable, beating }) {
    const tag = this.#root.matches("ul") ? "li" : "button";
    this.#holders = new Map(
      cards.map((card) => [card, this.#holders.get(card) ?? cardHolder(tag, card)]),
    );
    setChildren(this.#root, [...this.#holders.values()]);
    for (const [card, holder] of this.#holders) {
      const order = chosen.indexOf(card) + 1;
      const isTrump = card[0] === trump;
      const canPlay = Boolean(playable?.has(card));
      const ifDeclared = declarable.includes(card);
      holder.classList.toggle("trump", isTrump);
      holder.classList.toggle("declarable", ifDeclared);
      holder.classList.toggle("chosen", order > 0);
      holder.classList.toggle("playable", canPlay);
      holder.classList.toggle("dimmed", Boolean(playable) && !canPlay && !order);
      holder.firstChild.dataset.order = order;
      markKnown(holder, label(card, isTrump, canPlay && beating, ifDeclared), known.includes(card));
      if (tag === "button") holder.setAttribute("aria-pressed", order > 0);
    }
    if (tag !== "button") return;
    // Cards that arrive shift the focused one along.
    const focused = this.#all.indexOf(document.activeElement);
    this.#setStop(focused < 0 ? Math.min(this.#stop, cards.length - 1) : focused);
  }

  claimHeight() {
    const rows = handRows(this.#holders.size, boxOf(this.#root));
    this.#root.parentElement.style.setProperty("--rows", rows);
  }

  arrange() {
    const places = handPlaces(this.#holders.size, boxOf(this.#root));
    this.#all.forEach((holder, index) => put(holder, places[index]));
  }

  /** Returns false if there is no card to take the focus. */
  focus() {
    const holder = this.#all[this.#stop];
    holder?.focus({ preventScroll: true });
    return document.activeElement === holder;
  }

  #setStop(index) {
    this.#stop = Math.max(0, index);
    this.#all.forEach((holder, each) => (holder.tabIndex = each === this.#stop ? 0 : -1));
  }

  #onKey(event) {
    const all = this.#all;
    if (event.altKey || event.ctrlKey || event.metaKey || !all.length) return;
    const across = all.filter((holder) => holder.offsetTop === all[0].offsetTop).length;
    const wanted = {
      ArrowLeft: (this.#stop + all.length - 1) % all.length,
      ArrowRight: (this.#stop + 1) % all.length,
      ArrowUp: Math.max(this.#stop - across, 0),
      ArrowDown: Math.min(this.#stop + across, all.length - 1),
      Home: 0,
      End: all.length - 1,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    all[wanted].focus();
  }
}

function label(card, isTrump, beats, ifDeclared) {
  const values = { card: cardName(card) };
  if (ifDeclared) return fill(gettext("%(card)s, can beat if you declare its suit"), values);
  if (isTrump && beats) return fill(gettext("%(card)s, trump, can beat"), values);
  if (isTrump) return fill(gettext("%(card)s, trump"), values);
  return beats ? fill(gettext("%(card)s, can beat"), values) : values.card;
}
