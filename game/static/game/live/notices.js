// Why the table is standing still, who is watching, and the way back into a seat.

import { setText } from "../table/dom.js";
import { fill, playerName } from "../table/words.js";

export function drawNotices(board, state) {
  setText(board.part("hold"), holdText(state));
  const count = state.watching;
  const watching = ngettext("%(count)s watching", "%(count)s watching", count);
  setText(board.part("watching"), count ? fill(watching, { count }) : "");
  const playing = state.status === "live" && state.places[state.seat] === null;
  board.part("take-back").hidden = !(playing && state.players[state.seat].away);
  for (const each of document.querySelectorAll("[data-while-playing]")) each.hidden = !playing;
  for (const each of document.querySelectorAll("[data-for-players]")) {
    each.hidden = state.seat === null;
  }
  document.querySelector("[data-with-known]").hidden = !state.known;
  board.part("hint").hidden = !(playing && state.players.some((player) => player.bot));
  board.root.querySelector("[data-once-over]").hidden = state.status === "live";
}

function holdText({ clock, players, places, seat }) {
  if (clock.hold === "paused") return gettext("An admin has paused the clocks. You can play on.");
  if (clock.hold === "everyone_away") return gettext("Everyone is away, so the match is paused.");
  if (clock.hold !== "waiting") return "";
  const late = [...players.keys()].filter((n) => !players[n].opened && !places[n] && n !== seat);
  if (!late.length) return "";
  const names = late.map((each) => playerName(players, each)).join(", ");
  return fill(gettext("Not here yet: %(names)s"), { names });
}
