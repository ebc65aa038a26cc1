// A marked move's position, to be played again. The server says how each try compares.

import { Board } from "../table/board.js";
import { Controls } from "../table/controls.js";
import { pageData, setText } from "../table/dom.js";
import { getJson } from "../table/requests.js";
import { adviceFor, costText, notation } from "../table/words.js";

const KEEP_ASKING_FOR = 8000;
const RETRY_AFTER = 400;

const { state, mistake } = pageData("exercise");
const board = new Board(document.querySelector(".board"));
const controls = new Controls(board, { play, explain });

// The server compares for one phone at a time, and turns the others away meanwhile.
async function ask(move, until = performance.now() + KEEP_ASKING_FOR) {
  try {
    return await getJson(`${location.pathname}verdict.json?${new URLSearchParams({ move })}`);
  } catch {
    if (performance.now() > until) return { refused: gettext("The server did not answer. Try again.") };
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    return ask(move, until);
  }
}

async function explain(move) {
  const { refused } = await ask(move);
  if (refused) controls.remark(refused);
}

async function play(move) {
  controls.remark(gettext("Comparing…"));
  const { refused, headline, cost, found } = await ask(move);
  if (refused) return controls.refuse(refused);
  setText(board.part("verdict h2"), headline);
  fillRow("tried", move, cost);
  board.part("better").hidden = !found || move === mistake.better;
  board.part("give-up").hidden = found;
  board.part("another").classList.toggle("primary", !found);
  board.part("to-review").classList.toggle("primary", found);
  showVerdict(true);
  board.part("verdict h2").focus();
}

function fillRow(name, move, cost) {
  const { cells } = board.part(`verdict .${name}`);
  cells[1].replaceChildren(notation({ move }));
  setText(cells[2], costText(cost));
}

function showVerdict(shown) {
  board.root.classList.toggle("decided", shown);
  board.part("verdict").hidden = !shown;
}

function beginAgain() {
  showVerdict(false);
  controls.clear();
  controls.show(state);
  board.hand.focus();
}

board.part("another").addEventListener("click", beginAgain);
board.part("give-up").addEventListener("click", () => {
  beginAgain();
  controls.suggest(mistake.better, adviceFor(mistake.better));
});
fillRow("played", mistake.played, mistake.cost);
fillRow("better", mistake.better, 0);
controls.show(state);
