// The list of moves so far. templates/game/moves.html draws the same for a finished match.

import { fitNames } from "../../runtime/short_names.js";
import { element } from "../table/dom.js";
import { notation, playerName, showName } from "../table/words.js";

const list = document.querySelector(".moves");
let namesShown = "";

new ResizeObserver(showLatestMove).observe(list);

export function drawMoves({ history, players }) {
  const names = players.map((_, seat) => playerName(players, seat));
  // A restored backup can make the history shorter.
  if (JSON.stringify(names) !== namesShown || history.length < list.children.length) {
    list.replaceChildren();
  }
  namesShown = JSON.stringify(names);
  const fresh = history.slice(list.children.length);
  list.append(...fresh.map((entry) => row(entry, players)));
  if (fresh.length) showLatestMove();
}

function showLatestMove() {
  fitNames();
  list.scrollTop = list.scrollHeight;
}

function row(entry, players) {
  const name = showName(element("b", "truncate", playerName(players, entry.seat)), players, entry.seat);
  name.dataset.column = "";
  const what = notation(entry);
  if (entry.by === "stand_in") what.append(element("span", "badge", gettext("stand-in")));
  return element("li", "", element("div", "move", name, what));
}
