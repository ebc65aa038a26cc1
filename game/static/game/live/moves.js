// The list of moves so far. templates/game/moves.html draws the same for a finished match.

import { chip } from "../table/cards.js";
import { element } from "../table/dom.js";
import { parseMove, playerName } from "../table/words.js";

const list = document.querySelector(".moves");
let namesShown = "";

export function drawMoves({ history, players }) {
  const names = players.map(playerName);
  if (JSON.stringify(names) !== namesShown) list.replaceChildren();
  namesShown = JSON.stringify(names);
  const fresh = history.slice(list.children.length);
  list.append(...fresh.map((entry) => row(entry, names[entry.seat])));
  if (fresh.length) showLatestMove();
}

export function showLatestMove() {
  list.scrollTop = list.scrollHeight;
}

function row(entry, name) {
  const { action, cards } = parseMove(entry.move);
  const verb = {
    lead: pgettext("move", "leads"),
    beat: pgettext("move", "beats"),
    take: pgettext("move", "takes"),
    reveal: pgettext("move", "reveals"),
    resign: pgettext("move", "resigns"),
  }[action];
  const what = element("span", "move-what", verb, ...(entry.shown ?? cards).map(chip));
  if (entry.by === "stand_in") what.append(element("span", "badge", gettext("stand-in")));
  return element("li", "", element("div", "move", element("b", "truncate", name), what));
}
