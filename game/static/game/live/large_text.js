// The menu's switch for large cards and text. It acts at once, and the member's account keeps it.

import { setText } from "../table/dom.js";
import { postJson } from "../table/requests.js";
import { hasLargeCards } from "../table/tiles.js";

export function setUpLargeText(redraw) {
  const box = document.getElementById("large-text");
  let saving = Promise.resolve();
  box.checked = hasLargeCards();
  box.addEventListener("change", () => {
    document.documentElement.classList.toggle("large-text", box.checked);
    redraw();
    saving = saving.then(() => save(box)); // One at a time, so that the last tap wins.
  });
}

async function save(box) {
  const status = document.getElementById("large-text-status");
  try {
    await postJson(box.dataset.address, { large_text: box.checked });
    setText(status, "");
  } catch {
    setText(status, gettext("Only for this page. To keep it, you need to be signed in and connected."));
  }
}
