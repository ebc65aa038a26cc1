// A live match: frames in, moves out.

import { socket } from "../../runtime/socket.js";
import { announce, clearAnnouncements } from "../table/announcer.js";
import { Board } from "../table/board.js";
import { Controls } from "../table/controls.js";
import { postJson } from "../table/requests.js";
import { fill, playerName } from "../table/words.js";
import { callHurry, setTitle, setTurn } from "./alerts.js";
import { Clock } from "./clock.js";
import { setUpLargeText } from "./large_text.js";
import { showWait } from "./latecomers.js";
import { drawMoves } from "./moves.js";
import { drawNotices } from "./notices.js";
import { Result } from "./result.js";
import { phraseText, setUpSheets } from "./sheets.js";
import { remember } from "./switches.js";

const RESIGN = { type: "move", move: "resign" };

const board = new Board(document.querySelector(".board"));
const atOnce = document.getElementById("at-once");
const clock = new Clock(board, callHurry);
const controls = new Controls(board, {
  play(move) {
    unanswered = { type: "move", move, version: state.version };
    send(unanswered);
  },
  explain: (move) => send({ type: "explain", move }),
  prompt: () => (resigning ? gettext("Resigning…") : undefined),
  atOnce: () => atOnce.checked,
});
const result = new Result(board);
let state = null;
let unanswered = null;
let resigning = false;

socket.pingKeys = () => state && { version: state.version, revision: state.revision };
socket.onFrame(onFrame);
socket.onState((connection) => controls.remark(connection === "lost" ? offline() : ""));

/** Nothing of the last match stays: not its cards, a choice, a sheet or an announcement. */
export function showMatch(match, { afresh } = {}) {
  state = unanswered = null;
  resigning = false;
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
  const name = fill(gettext("Match %(number)s"), { number: match });
  document.getElementById("menu-title").textContent = name;
  setTitle(name);
  socket.openMatch(match);
  if (!afresh) return;
  for (const part of [board, controls, clock, result]) part.clear();
  showWait(null);
  drawMoves({ history: [], players: [] });
  clearAnnouncements();
  announce(name);
  board.part("prompt").focus({ preventScroll: true });
}

function offline() {
  return resigning
    ? gettext("No connection. Keep this page open, and it resigns as soon as it can.")
    : gettext("No connection to the server. Trying again…");
}

function send(frame) {
  if (!socket.send(frame) || socket.state === "lost") controls.remark(offline());
}

function onFrame(frame) {
  // Frames of the last match may still be on their way.
  if (frame.type === "state" ? frame.match !== socket.match : !state) return;
  const current = frame.version === state?.version;
  if (frame.type === "state") adopt(frame);
  else if (frame.type === "status" && current) show({ ...state, ...frame });
  else if (frame.type === "pong" && current) setClocks({ ...state, clock: frame.clock });
  else if (frame.type === "refused") onRefusal(frame);
  else if (frame.type === "explanation" && frame.message) controls.remark(frame.message);
  else if (frame.type === "phrase") showPhrase(frame);
}

function adopt(frame) {
  resigning &&= isPlaying(frame);
  if (unanswered?.version !== frame.version) unanswered = null;
  show(frame);
  // What a dropped connection swallowed goes again. A move's version lets it play only once.
  if (unanswered) send(unanswered);
  if (resigning) send(RESIGN);
}

const isPlaying = ({ status, places, seat }) => status === "live" && places[seat] === null;

function giveUp() {
  resigning = true;
  controls.remark("");
  send(RESIGN);
}

function onRefusal({ code, message }) {
  if (code === "stale" && !unanswered) return;
  unanswered = null;
  if (code === "not_saved") resigning = false;
  controls.refuse(message);
}

function show(next) {
  // An aborted match keeps its last position, in which nobody may move.
  state = next.status === "live" ? next : { ...next, legal: [] };
  controls.show(state);
  drawNotices(board, state);
  drawMoves(state);
  setClocks(state);
  setTurn(state.legal.length > 0, isPlaying(state));
  board.part("hint").setAttribute("aria-disabled", !state.legal.length);
}

function setClocks(latest) {
  clock.set(latest);
  showWait(latest);
}

function showPhrase({ seat, phrase }) {
  const text = phraseText(phrase);
  if (!text) return;
  board.seats[seat].say(text);
  announce(`${playerName(state.players, seat)}: ${text}`);
}

async function showHint() {
  if (!state?.legal.length) return;
  const asked = socket.match;
  controls.remark(gettext("Thinking…"));
  try {
    const { move, version } = await postJson(`${location.pathname}hint/`);
    if (asked === socket.match && version === state.version) controls.suggest(move, gettext("The computer would play this."));
  } catch {
    controls.remark(gettext("No hint came. Try again."));
  }
}

remember(atOnce, "play-at-once");
atOnce.addEventListener("change", () => controls.remark(""));
board.part("hint").addEventListener("click", showHint);
board.part("take-back").addEventListener("click", () => {
  send({ type: "back" });
  board.hand.focus();
});
setUpLargeText(() => controls.remark(""));
setUpSheets({ say: (phrase) => send({ type: "phrase", phrase }), giveUp });
