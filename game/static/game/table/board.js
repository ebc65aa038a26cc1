// Draws a `state` frame. The match, the replay and the guided hand all use this one drawing.

import { fitNames } from "../../runtime/short_names.js";
import { NO_CHOICE, declarableCards, playableCards, slotsFor } from "./choice.js";
import { setChildren, setText } from "./dom.js";
import { showPartsOfGame } from "./games.js";
import { Hand } from "./hand.js";
import { LeavingPile } from "./leaving_pile.js";
import { moveCards, whereCardsLie } from "./motion.js";
import { Pile } from "./pile.js";
import { Seat } from "./seat.js";
import { clearedNote, drawnMove } from "./words.js";

// Each of these classes makes more room for the cards than the one before: see board.css.
const SQUEEZES = ["crowded", "cramped"];

export class Board {
  seats = [];
  #pile;
  #leaving;
  #state = null;

  constructor(root, { widestCard } = {}) {
    this.root = root;
    this.hand = new Hand(this.part("hand"));
    this.#pile = new Pile(this.part("pile"), widestCard);
    this.#leaving = new LeavingPile(this.part("leaving"), this.part("pile"), widestCard);
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#arrange()));
    for (const part of [root, this.part("hand"), this.part("pile")]) sizes.observe(part);
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  clear() {
    this.seats = [];
    this.#state = null;
    for (const name of ["opponents", "own", "hand", "pile", "last-move", "cleared-note", "hold"]) {
      this.part(name).replaceChildren();
    }
    this.#leaving.clear();
    showPartsOfGame(null);
    for (const key of ["version", "status", "seat", "turn"]) delete this.root.dataset[key];
    this.root.classList.remove("my-turn");
  }

  /** A replay's state may add `hands` and `face_down`, for every seat. */
  draw(state, choice = NO_CHOICE) {
    const last = this.#state;
    const step = last ? state.history.length - last.history.length : 0;
    if (step < 0) this.#leaving.clear();
    const before = whereCardsLie(this.root);
    this.#state = state;
    if (last?.rules !== state.rules) showPartsOfGame(state.rules);
    this.#drawSeats(state);
    const asked = state.legal.length > 0;
    this.hand.draw(state.hand, {
      trump: choice.suit ?? state.trump_suits[state.seat],
      known: state.known?.[state.seat] ?? [],
      chosen: choice.cards,
      playable: asked ? playableCards(state, choice) : null,
      declarable: declarableCards(state, choice),
      beating: state.pile.length > 0 && !choice.cards.length,
    });
    this.#pile.draw(state.pile, {
      slots: slotsFor(state, choice),
      landing: choice.cards,
      takes: state.legal.includes("take") || choice.action === "take" ? state.takes : 0,
      taking: choice.action === "take",
    });
    if (last?.history.length !== state.history.length || last.players !== state.players) {
      const entry = state.history.at(-1);
      this.part("last-move").classList.toggle("by-stand-in", entry?.by === "stand_in");
      this.part("last-move").replaceChildren(...(entry ? drawnMove(entry, state.players) : []));
      setText(this.part("cleared-note"), clearedNote(entry));
    }
    const cleared = step === 1 && state.history.at(-1).cleared;
    if (cleared) this.#leaving.show(cleared);
    const { version, status, seat, turn } = state;
    Object.assign(this.root.dataset, { version, status, seat: seat ?? "", turn: turn ?? "" });
    this.root.classList.toggle("my-turn", asked);
    this.root.classList.toggle("with-known", Boolean(state.known) && !state.hands);
    this.root.classList.toggle("revealing", choice.action === "reveal");
    this.root.classList.toggle("declaring", choice.action === "declare" && asked);
    this.part("hand-space").hidden = seat === null;
    this.#arrange();
    moveCards(this.root, before, this.seats[moverBetween(last, state)]?.plate);
  }

  // Play goes clockwise: from the near seat to the left, and along the far side.
  #drawSeats(state) {
    const size = state.players.length;
    if (!this.seats.length) this.seats = state.players.map((_, number) => new Seat(number));
    const near = state.seat ?? 0;
    const inOrder = this.seats.map((_, index) => this.seats[(near + index) % size].root);
    setChildren(this.part("opponents"), inOrder.slice(1));
    setChildren(this.part("own"), inOrder.slice(0, 1));
    this.root.dataset.size = size;
    for (const seat of this.seats) seat.draw(state, seat.number === state.seat);
  }

  #arrange() {
    const ems = this.root.clientWidth / parseFloat(getComputedStyle(this.root).fontSize);
    this.root.classList.toggle("narrow-plates", this.seats.length === 4 && ems < 21);
    this.hand.claimHeight();
    this.#squeeze();
    this.hand.arrange();
    this.#pile.arrange();
    this.#leaving.arrange();
    fitNames();
  }

  // What still does not fit is scrolled to. The player's turn brings the cards back into sight.
  #squeeze() {
    const parts = [...this.root.querySelectorAll(".far > *, .near > *")];
    // Not by scrollHeight, which counts cards in flight.
    const bottom = this.root.clientHeight - parseFloat(getComputedStyle(this.root).paddingBottom) + 1;
    const overflows = () => parts.some((part) => part.offsetTop + part.offsetHeight > bottom);
    const columns = [this.root, ...this.root.querySelectorAll(".far")];
    const scrolled = columns.map((column) => column.scrollTop);
    this.root.classList.remove(...SQUEEZES);
    for (const squeeze of SQUEEZES) if (overflows()) this.root.classList.add(squeeze);
    const isAsked = this.root.matches(".my-turn");
    columns.forEach((column, at) => (column.scrollTop = isAsked && overflows() ? column.scrollHeight : scrolled[at]));
  }
}

/** Who made the one move, forwards or back, that lies between two states. */
function moverBetween(last, state) {
  if (!last || last.seat !== state.seat) return undefined;
  const step = state.history.length - last.history.length;
  return Math.abs(step) === 1 ? (step > 0 ? state : last).history.at(-1).seat : undefined;
}
