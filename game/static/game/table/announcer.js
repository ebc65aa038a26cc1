// What a screen reader says as the match goes on.

import { cardName } from "./cards.js";
import { element } from "./dom.js";
import { topCard } from "./pile.js";
import { spokenMove } from "./words.js";

const KEPT = 6;

export function announce(text) {
  const log = document.getElementById("announcer");
  log.append(element("p", "", text));
  if (log.children.length > KEPT) log.firstChild.remove();
}

export function clearAnnouncements() {
  document.getElementById("announcer").replaceChildren();
}

export function announceMoves(last, state) {
  const fresh = last ? state.history.slice(last.history.length).slice(-KEPT + 1) : [];
  for (const entry of fresh) announce(spokenMove(entry, state.players));
  if (state.legal.length && state.pile.length) announce(topCard(cardName(state.pile.at(-1))));
}
