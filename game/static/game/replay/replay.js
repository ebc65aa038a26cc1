// Steps through the positions that the server worked out. Position N is the one after N moves.

import { announce } from "../table/announcer.js";
import { Board } from "../table/board.js";
import { setText } from "../table/dom.js";
import { fill, parseMove, spokenMove } from "../table/words.js";

const AUTOPLAY_EVERY = 1300;
const ADDRESS_AFTER = 250; // Safari refuses a page that changes its address too often.
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

/** Sends a `moved` event whenever it shows a position. */
export class Replay extends EventTarget {
  at = 0;
  #root;
  #match;
  #board;
  #slider;
  #viewpoint;
  #rows = [...document.querySelectorAll(".moves .move")];
  #playing = 0;
  #addressing = 0;

  constructor(root, match) {
    super();
    this.#root = root;
    this.#match = match;
    this.players = match.players;
    this.length = match.history.length;
    // Not the page's own, which Forward changes a moment before the page is replaced.
    this.address = root.dataset.address;
    this.#board = new Board(root.querySelector(".board"));
    this.#slider = root.querySelector("[type=range]");
    this.#viewpoint = root.querySelector(".viewpoint");
    this.#listen();
  }

  /** Go to a position at the reader's wish. */
  seek(position, advice) {
    this.#autoplay(false);
    this.#goTo(position, advice);
    if (!advice && document.activeElement !== this.#slider) announce(this.#spoken());
  }

  /** `advice` is {seat, move, text}: a move to show on the cards, as that seat saw them. */
  show(position, advice) {
    this.at = Math.max(0, Math.min(this.length, position));
    if (advice) this.#viewpoint.value = advice.seat;
    const seat = this.#viewpoint.value ? Number(this.#viewpoint.value) : null;
    const prompt = this.#board.part("prompt");
    prompt.hidden = !advice;
    prompt.classList.toggle("remark", Boolean(advice));
    setText(prompt, advice?.text ?? "");
    this.#board.draw(this.#stateFor(seat), advice && parseMove(advice.move));
    this.#slider.value = this.at;
    this.#slider.setAttribute("aria-valuetext", this.#spoken());
    setText(this.#root.querySelector(".counter"), `${this.at} / ${this.length}`);
    this.#markRow();
    this.dispatchEvent(new Event("moved"));
  }

  rowOf(index) {
    return this.#rows[index];
  }

  bringIntoView() {
    this.#root.scrollIntoView({ block: "nearest" });
  }

  /** Changes the panel above. A reader who is past its top stays in place, also in Safari. */
  keepInPlace(above, change) {
    const isPast = above.getBoundingClientRect().top < 0;
    const { top } = this.#root.getBoundingClientRect();
    change();
    if (isPast) scrollBy(0, this.#root.getBoundingClientRect().top - top);
  }

  #goTo(position, advice) {
    this.show(position, advice);
    clearTimeout(this.#addressing);
    const address = `?move=${this.at}`;
    this.#addressing = setTimeout(() => history.replaceState(null, "", address), ADDRESS_AFTER);
  }

  #stateFor(viewer) {
    const { hands, face_down, ...table } = this.#match.positions[this.at];
    const seat = viewer ?? Number(this.#root.dataset.ownSeat);
    return {
      ...table,
      ...(viewer === null && { hands, face_down }),
      version: this.at,
      status: "finished",
      seat,
      hand: hands[seat],
      legal: [],
      players: this.players,
      history: this.#match.history.slice(0, this.at),
    };
  }

  #spoken() {
    if (!this.at) return gettext("The deal");
    const move = spokenMove(this.#match.history[this.at - 1], this.players);
    return fill(gettext("Move %(number)s: %(move)s"), { number: this.at, move });
  }

  #markRow() {
    this.#rows.forEach((row, index) => row.setAttribute("aria-current", index === this.at - 1));
    const row = this.#rows[Math.max(0, this.at - 1)];
    const list = row?.closest(".moves");
    // Not scrollIntoView, which would move the page as well.
    if (list) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  #step(name) {
    this.seek({ first: 0, previous: this.at - 1, next: this.at + 1, last: this.length }[name]);
  }

  #autoplay(on) {
    clearInterval(this.#playing);
    this.#playing = 0;
    this.#root.querySelector(".autoplay").setAttribute("aria-pressed", on);
    if (!on) return;
    const advance = (position) => {
      this.#goTo(position);
      if (this.at === this.length) this.#autoplay(false);
    };
    this.#playing = setInterval(() => advance(this.at + 1), AUTOPLAY_EVERY);
    advance(this.at === this.length ? 0 : this.at + 1);
  }

  #listen() {
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.#viewpoint.addEventListener("change", () => this.show(this.at));
    this.#root.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.dataset.step) this.#step(button.dataset.step);
      else if (button?.matches(".autoplay")) this.#autoplay(!this.#playing);
    });
    this.#rows.forEach((row, index) =>
      row.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.seek(index + 1);
        this.bringIntoView();
      }),
    );
    document.addEventListener("keydown", (event) => {
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      if (modified || !KEYS[event.key] || event.target.matches("input, select")) return;
      event.preventDefault();
      this.#step(KEYS[event.key]);
    });
  }
}
