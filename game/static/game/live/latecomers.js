// While someone has not opened the match: what will happen when, and the way out.

import { setText } from "../table/dom.js";
import { fill } from "../table/words.js";

// Most players come within this many milliseconds, and the table should not jump for them.
const SHOW_AFTER = 2000;

const panel = document.querySelector(".latecomers");
const countdown = panel.querySelector("[role=timer]");
let waitingSince = null;
let cancelAt = null;

setInterval(tick, 250);

/** The other seats that the match is waiting for. */
export function latecomers({ status, players, places, seat }) {
  if (status !== "live") return [];
  return [...players.keys()].filter((n) => !players[n].opened && !places[n] && n !== seat);
}

/** Call this when `state.clock` has just arrived, or with null between matches. */
export function showWait(state) {
  waitingSince = state && latecomers(state).length ? (waitingSince ?? performance.now()) : null;
  const left = state?.clock.cancel_in_ms ?? null;
  cancelAt = left === null ? null : performance.now() + left;
  tick();
}

function tick() {
  panel.hidden = waitingSince === null || performance.now() - waitingSince < SHOW_AFTER;
  countdown.hidden = cancelAt === null;
  if (panel.hidden || countdown.hidden) return;
  const seconds = Math.max(0, Math.ceil((cancelAt - performance.now()) / 1000));
  const text = gettext("The match is cancelled in %(time)s unless everyone comes.");
  setText(countdown, fill(text, { time: `${seconds}\u00a0s` }));
}
