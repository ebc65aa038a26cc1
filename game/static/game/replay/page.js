// The page of a finished match: its replay, and its review once there is one.

import { setText } from "../table/dom.js";
import { getJson } from "../table/requests.js";
import { Replay } from "./replay.js";
import { setUpReview } from "./review.js";

const RETRY_AFTER = 2000;
const root = document.querySelector(".replay");

function begin(match) {
  const replay = new Replay(root, match);
  const asked = new URLSearchParams(location.search).get("move");
  const linked = /^\d+$/.test(asked);
  replay.show(linked ? Number(asked) : replay.length);
  if (linked) replay.bringIntoView();
  if (replay.length) setUpReview(document.querySelector(".review"), replay);
}

function load() {
  getJson(`${location.pathname}replay.json`).then(begin, () => {
    const prompt = root.querySelector(".prompt");
    prompt.hidden = false;
    setText(prompt, gettext("No connection to the server. Trying again…"));
    setTimeout(load, RETRY_AFTER);
  });
}

load();
