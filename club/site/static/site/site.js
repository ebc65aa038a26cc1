// On every page: the site-wide socket, which keeps live regions fresh.

import { LiveSocket, showConnection } from "../game/socket.js";
import { followedTopics, goWhereSent, refresh } from "./regions.js";
import { followRelease } from "./updates.js";

let since = Number(document.querySelector("meta[name=rendered-at]").content);

function follow() {
  socket.send({ type: "follow", topics: followedTopics(), since });
}

const socket = new LiveSocket("/ws/site/", {
  onState(state) {
    // The match page has a mark of its own, for the socket that matters there.
    showConnection(document.querySelector(".connection:not([data-own-socket])"), state);
    if (state === "open") follow();
    // After a gap, anything may have changed.
    if (state === "lost") since = 0;
  },
  onFrame(frame) {
    if (frame.type === "changed") refresh(frame.topics);
    if (frame.release) followRelease(frame.release);
  },
});

document.addEventListener("live:updated", follow);
goWhereSent();

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});
