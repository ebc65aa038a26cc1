// The featured table, in the drawing that its players and spectators see.

import { Clock } from "../game/live/clock.js";
import { Board } from "../game/table/board.js";
import { socket } from "../runtime/socket.js";

const board = new Board(document.querySelector(".board"), { widestCard: Infinity });
const clock = new Clock(board);
let state = null;

socket.pingKeys = () => state && { version: state.version, revision: state.revision };
socket.onFrame((frame) => {
  // Frames of the last match may still be on their way.
  if (frame.type === "state" && frame.match === socket.match) show(frame);
  if (!state || frame.version !== state.version) return;
  if (frame.type === "status") show({ ...state, ...frame });
  else if (frame.type === "pong") clock.set({ ...state, clock: frame.clock });
});

/** Shows this match from now on, or none. */
export function feature(match) {
  if (match === socket.match) return;
  state = null;
  board.clear();
  clock.clear();
  if (match) socket.openMatch(match);
  else socket.leaveMatch();
}

function show(next) {
  state = next;
  board.draw(state);
  clock.set(state);
}
