// The server draws the result, as a live region. This gives it the floor when it arrives.

import { announce } from "../table/announcer.js";
import { callEnd } from "./alerts.js";

export function followResult(board) {
  const panel = board.part("result");
  const headline = () => panel.querySelector(".headline");
  let shown = headline()?.textContent;

  function update() {
    // The personal bar is for getting back here from elsewhere.
    const bar = document.querySelector(".return-bar");
    bar?.classList.toggle("elsewhere", bar.pathname !== location.pathname);
    const text = headline()?.textContent;
    if (!text || text === shown) return;
    panel.hidden = false;
    board.root.classList.add("decided");
    if (shown) announce(text);
    else headline().focus();
    if (!shown && board.root.dataset.seat) callEnd();
    shown = text;
  }

  document.addEventListener("live:updated", update);
  update();
}
