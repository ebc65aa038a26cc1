// The list of moves so far. templates/game/moves.html draws the same for a finished match.

import { element } from "../table/dom.js";
import { notation, playerName } from "../table/words.js";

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
  list.append(...fresh.map((entry) => row(entry, names[entry.seat])));
  if (fresh.length) showLatestMove();
}

function showLatestMove() {
  list.scrollTop = list.scrollHeight;
}

function row(entry, name) {
  const what = notation(entry);
  if (entry.by === "stand_in") what.append(element("span", "badge", gettext("stand-in")));
  return element("li", "", element("div", "move", element("b", "name mover", name), what));
}
