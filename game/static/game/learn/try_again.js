// A marked move's position, to be played again. The server says how each try compares.

import { Board } from "../table/board.js";
import { Controls } from "../table/controls.js";
import { pageData, setText } from "../table/dom.js";
import { getJson, postJson } from "../table/requests.js";
import { adviceFor, costText, notation } from "../table/words.js";

const KEEP_ASKING_FOR = 8000;
const RETRY_AFTER = 400;

const { state, played, cost: costInMatch } = pageData("position");
const board = new Board(document.querySelector(".board"));
const controls = new Controls(board, { play, explain });

const noAnswer = () => gettext("The server did not answer. Try again.");

// The server compares for one phone at a time, and turns the others away meanwhile.
async function ask(request, move, until = performance.now() + KEEP_ASKING_FOR) {
  try {
    return await request(`${location.pathname}verdict.json?${new URLSearchParams({ move })}`);
  } catch {
    if (performance.now() > until) return { refused: noAnswer() };
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    return ask(request, move, until);
  }
}

async function explain(move) {
  const { refused } = await ask(getJson, move);
  if (refused) controls.remark(refused);
}

async function play(move) {
  controls.remark(gettext("Comparing…"));
  const { refused, headline, cost, found, better, note = "" } = await ask(postJson, move);
  if (refused) return controls.refuse(refused);
  setText(board.part("verdict h2"), headline);
  fillRow("tried", move, cost);
  if (better) fillRow("better", better, 0);
  board.part("better").hidden = !better || move === better;
  setText(board.part("counted"), note);
  board.part("counted").hidden = !note;
  board.part("give-up").hidden = found;
  board.part("another").classList.toggle("primary", !found);
  board.part("onward").classList.toggle("primary", found);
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

async function giveUp() {
  const { better } = await postJson(`${location.pathname}answer/`).catch(() => ({}));
  beginAgain();
  if (better) controls.suggest(better, adviceFor(better));
  else controls.remark(noAnswer());
}

board.part("another").addEventListener("click", beginAgain);
board.part("give-up").addEventListener("click", giveUp);
fillRow("played", played, costInMatch);
controls.show(state);
