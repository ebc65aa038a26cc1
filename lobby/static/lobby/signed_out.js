// Says so when a player's own match comes back as a spectator's. The server cannot: after a reload,
// or once a locked phone reconnects, it sees only a visitor.

import { socket } from "../runtime/socket.js";

const notice = document.getElementById("signed-out");

socket.onFrame(({ type, match, seat, status, places, players }) => {
  if (type !== "state") return;
  try {
    if (seat !== null) localStorage.setItem("last-seat", JSON.stringify({ match, seat }));
    const last = JSON.parse(localStorage.getItem("last-seat"));
    notice.hidden = !(seat === null && last?.match === match && status === "live" && places[last.seat] === null);
    if (notice.hidden) return;
    const query = { next: `/matches/${match}/`, name: players[last.seat].name };
    notice.querySelector("a").search = new URLSearchParams(query);
  } catch {
    // A browser that blocks storage keeps no sign-in either.
  }
});
