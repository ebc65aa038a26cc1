// Counts down from the server's `left_ms`, so the phone's own time of day does not matter.

import { announce } from "../table/announcer.js";
import { HURRY_AT } from "../table/seat.js";

export class Clock {
  #board;
  #callHurry;
  #state = null;
  #endsAt = null;
  #warnedAt = null;

  constructor(board, callHurry) {
    this.#board = board;
    this.#callHurry = callHurry;
    setInterval(() => this.#tick(), 250);
  }

  /** Call this when `state.clock` has just arrived. */
  set(state) {
    this.#state = state;
    this.#endsAt = state.clock.left_ms === null ? null : performance.now() + state.clock.left_ms;
    this.#tick();
  }

  clear() {
    this.#state = this.#warnedAt = null;
  }

  #tick() {
    const state = this.#state;
    if (!state) return;
    const left = this.#endsAt && Math.max(0, Math.ceil((this.#endsAt - performance.now()) / 1000));
    for (const seat of this.#board.seats) {
      seat.showClock(seat.number === state.turn ? left : null, state.players[seat.number].clock_seconds);
    }
    if (state.legal.length && left && left <= HURRY_AT && this.#warnedAt !== state.version) {
      this.#warnedAt = state.version;
      announce(gettext("Your time is nearly up."));
      this.#callHurry();
    }
  }
}
