// On every page: live regions, the call to a match, updates, and buttons that ask first.

import { send } from "../runtime/forms.js";
import { go, load } from "../runtime/regions.js";
import "../runtime/short_names.js";
import { socket } from "../runtime/socket.js";
import { reloadWhenIdle } from "./updates.js";

socket.onFrame((frame) => {
  if (frame.type === "outdated") reloadWhenIdle();
  // The wall has no personal bar, and stays a wall whoever has signed in on it.
  if (frame.type !== "next" || !document.getElementById("personal-bar")) return;
  const address = `/matches/${frame.match}/`;
  const called = frame.plays ? !frame.opened : frame.after === socket.match;
  if (called && address !== location.pathname) go(address);
});

async function fetchWhatIsNeeded() {
  if (document.querySelector(".countdown")) import("./countdown.js");
  const address = document.querySelector("[data-spare-table]")?.dataset.spareTable;
  // The table's scripts can serve only one board in a page's life.
  if (address && !document.querySelector(".board.felt, .replay")) {
    (await import("../lobby/spare_table.js")).fetchTable(address);
  }
}
addEventListener("load", fetchWhatIsNeeded);
document.addEventListener("live:updated", fetchWhatIsNeeded);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A button in a live region whose answer changes only that region: the page stays as it is.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !submitter?.matches("[data-in-place]")) return;
  event.preventDefault();
  const { src } = form.closest("[data-live]").dataset;
  if (await send(form, submitter)) load(src);
});

// Few visits need it, so it is fetched when a field for a name is first used.
for (const type of ["focusin", "input"]) {
  document.addEventListener(type, async ({ target }) => {
    if (target.matches("[data-names]")) (await import("../runtime/names.js")).suggest(target);
  });
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});

// A choice that is the whole question needs no button of its own.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.querySelector("button").click();
});
