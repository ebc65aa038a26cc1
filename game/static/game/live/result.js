// The server draws the result, as a live region. This gives it the floor when it arrives.

import { announce } from "../table/announcer.js";
import { callEnd } from "./alerts.js";

export class Result {
  #board;
  #panel;
  #shown;

  constructor(board) {
    this.#board = board;
    this.#panel = board.part("result");
    this.#shown = this.#headline?.textContent;
    document.addEventListener("live:updated", () => this.#update());
  }

  get #headline() {
    return this.#panel.querySelector(".headline");
  }

  clear() {
    this.#shown = undefined;
    this.#show(false);
  }

  #update() {
    const text = this.#headline?.textContent;
    if (!text || text === this.#shown) return;
    this.#show(true);
    if (this.#shown) announce(text);
    else this.#headline.focus();
    if (!this.#shown && this.#board.root.dataset.seat) callEnd();
    this.#shown = text;
  }

  #show(visible) {
    this.#panel.hidden = !visible;
    this.#board.root.classList.toggle("decided", visible);
  }
}
