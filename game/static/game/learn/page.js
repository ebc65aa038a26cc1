// The guided hand. The server's engine judges each move and gives the teacher's reply.

import { Board } from "../table/board.js";
import { mayChoose, moveOf } from "../table/choice.js";
import { ACTIONS, Controls } from "../table/controls.js";
import { pageData, setText } from "../table/dom.js";
import { getJson } from "../table/requests.js";

const TEACHER_THINKS_FOR = 1100;
const RETRY_AFTER = 2000;

const board = new Board(document.querySelector(".board"));
const controls = new Controls(board, { play, explain, prompt });
// The address holds the moves so far, so a reload goes on from the same step.
const played = new URLSearchParams(location.search).getAll("move");
const game = pageData("game");

const queryOf = (moves) => `?${new URLSearchParams([["game", game], ...moves.map((move) => ["move", move])])}`;
const ask = (moves) => getJson(`/learn/lesson.json${queryOf(moves)}`);

function prompt(state, choice) {
  // The note says which cards to tap; the usual words would promise a free choice.
  if (!state.legal.length || moveOf(state, choice)) return undefined;
  return choice.cards.length ? gettext("Now the second card.") : gettext("Your turn.");
}

const unreachable = () => controls.refuse(gettext("The server did not answer. Try again."));

async function explain(move) {
  if (!board.root.matches(".my-turn")) return;
  const before = played.length;
  const answer = await ask([...played, move]).catch(unreachable);
  if (answer?.refused && played.length === before) controls.remark(answer.refused);
}

async function play(move) {
  const answer = await ask([...played, move]).catch(unreachable);
  if (answer?.refused) controls.refuse(answer.refused);
  else if (answer) {
    played.push(move);
    history.replaceState(null, "", queryOf(played));
    await show(answer);
  }
}

async function show({ states, step }) {
  for (const [index, state] of states.entries()) {
    if (index) await new Promise((resolve) => setTimeout(resolve, TEACHER_THINKS_FOR));
    controls.show(state);
    for (const action of ACTIONS) board.part(action).classList.toggle("wanted", mayChoose(state, action));
  }
  const progress = board.root.querySelector("progress");
  if (step) {
    progress.max = step.count;
    setText(board.part("lesson h2"), `${played.length + 1}. ${step.title}`);
    setText(board.part("lesson p"), step.text);
  } else {
    board.root.classList.add("decided");
    board.part("result").hidden = false;
    board.part("headline").focus();
  }
  progress.value = played.length;
}

function begin() {
  ask(played).then(resume, () => setTimeout(begin, RETRY_AFTER));
}

function resume({ refused, states, step }) {
  if (refused) location.replace(queryOf([]));
  else show({ states: states.slice(-1), step });
}

begin();
