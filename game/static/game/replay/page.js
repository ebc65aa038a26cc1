// The page of a finished match: its replay, and its review once there is one.

import { setText } from "../table/dom.js";
import { getJson } from "../table/requests.js";
import { Replay } from "./replay.js";
import { setUpReview } from "./review.js";

const RETRY_AFTER = 2000;
const root = document.querySelector(".replay");
const panel = document.querySelector(".review");
const query = new URLSearchParams(location.search);
const wantsReview = Boolean(panel) && query.has("review");

function begin(match) {
  const replay = new Replay(root, match);
  const linked = /^\d+$/.test(query.get("move"));
  replay.show(linked ? Number(query.get("move")) : replay.length);
  if (linked && !wantsReview) replay.bringIntoView();
  if (panel) setUpReview(panel, replay, wantsReview);
}

function load() {
  getJson(`${root.dataset.address}replay.json`).then(begin, () => {
    const prompt = root.querySelector(".prompt");
    prompt.hidden = false;
    setText(prompt, gettext("No connection to the server. Trying again…"));
    setTimeout(load, RETRY_AFTER);
  });
}

if (wantsReview) {
  panel.scrollIntoView();
  panel.querySelector("h2").focus({ preventScroll: true });
}
load();
