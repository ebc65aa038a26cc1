// Why the table is standing still, who is watching, and the way back into a seat.

import { setText } from "../table/dom.js";
import { fill, playerName } from "../table/words.js";
import { latecomers } from "./latecomers.js";

export function drawNotices(board, state) {
  setText(board.part("hold"), holdText(state));
  const count = state.watching;
  const watching = ngettext("%(count)s watching", "%(count)s watching", count);
  setText(board.part("watching"), count ? fill(watching, { count }) : "");
  const playing = state.status === "live" && state.places[state.seat] === null;
  board.part("take-back").hidden = !(playing && state.players[state.seat].away);
  // Nobody needs to lose to someone who is not there.
  const mayResign = playing && !latecomers(state).length;
  for (const each of document.querySelectorAll("[data-while-playing]")) each.hidden = !mayResign;
  for (const each of document.querySelectorAll("[data-for-players]")) {
    each.hidden = state.seat === null;
  }
  document.querySelector("[data-with-known]").hidden = !state.known;
  board.part("hint").hidden = !(playing && state.players.some((player) => player.bot));
}

function holdText(state) {
  const { clock } = state;
  if (clock.hold === "paused") return gettext("An admin has paused the clocks. You can play on.");
  if (clock.hold === "everyone_away") return gettext("Everyone is away, so the match is paused.");
  const late = latecomers(state);
  if (late.length) return withNames(gettext("Not here yet: %(names)s"), state, late);
  const dropped = [...state.players.keys()].filter((n) => !state.players[n].opened && state.places[n]);
  if (state.status !== "live" || !dropped.length) return "";
  return withNames(gettext("Not rated. Never opened the match: %(names)s."), state, dropped);
}

function withNames(text, { players }, seats) {
  return fill(text, { names: seats.map((seat) => playerName(players, seat)).join(", ") });
}
