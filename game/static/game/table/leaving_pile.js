// A pile that has left play. It lies a moment longer, so that all see the last cards, and slides off.

import { Pile } from "./pile.js";

const GONE_AFTER = 1700; // In milliseconds, as the animation in board.css.

export class LeavingPile {
  #root;
  #place;
  #cards;
  #timer = 0;

  /** It is drawn in `root`, over the element `place`, where the real pile lies. */
  constructor(root, place, widestCard) {
    this.#root = root;
    this.#place = place;
    this.#cards = new Pile(root, widestCard);
  }

  show(cards) {
    this.clear();
    this.#cards.draw(cards, { slots: 0, landing: [], takes: 0, taking: false });
    this.#root.hidden = false;
    this.#timer = setTimeout(() => this.clear(), GONE_AFTER);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#root.hidden = true;
    this.#root.replaceChildren();
  }

  arrange() {
    if (this.#root.hidden) return;
    const { offsetTop, offsetHeight } = this.#place;
    Object.assign(this.#root.style, { top: `${offsetTop}px`, height: `${offsetHeight}px` });
    this.#cards.arrange();
  }
}
