// What differs between the games at the table. The page's parts for one game carry `data-game`.

import { pageData } from "./dom.js";

const GAMES = pageData("games");

/** The game's `loser`, a title, and its `trumpMove`, which is "reveal" or "declare". */
export const gameOf = (state) => GAMES[state.rules];

export function showPartsOfGame(rules) {
  for (const part of document.querySelectorAll("[data-game]")) part.hidden = part.dataset.game !== rules;
}
