// Asks for the review and follows its progress. What it found is drawn by findings.js.

import { setText } from "../table/dom.js";
import { getJson, postJson } from "../table/requests.js";
import { fill } from "../table/words.js";

const POLL_EVERY = 1000;

/** `isWanted`: the reader came for the review, so it is asked for without another tap. */
export function setUpReview(panel, replay, isWanted) {
  const status = panel.querySelector(".review-status");
  const button = panel.querySelector(".ask-review");
  const progress = panel.querySelector("progress");
  let working = false;

  function poll() {
    getJson(`${replay.address}review.json`).then(show, () => setTimeout(poll, POLL_EVERY * 3));
  }

  function ask() {
    postJson(`${replay.address}review/`).then(show, () =>
      setText(status, gettext("The review could not start. Try again in a minute.")),
    );
  }

  async function show(review) {
    const { drawFindings } = review.status === "done" ? await import("./findings.js") : {};
    replay.keepInPlace(panel, () => {
      showProgress(review);
      drawFindings?.(panel.querySelector(".findings"), review, replay, isWanted);
    });
    if (working) setTimeout(poll, POLL_EVERY);
  }

  function showProgress(review) {
    const text = {
      none: working && gettext("The review could not be finished."),
      queued: gettext("Waiting to start…"),
      running: gettext("Studying the moves…"),
      done: summary(review),
    }[review.status];
    if (text) setText(status, text);
    working = review.status === "queued" || review.status === "running";
    if (document.activeElement === button && review.status !== "none") status.focus();
    button.hidden = review.status !== "none";
    progress.hidden = !working;
    progress.value = review.progress;
  }

  button.addEventListener("click", ask);
  if (isWanted) ask();
  else poll();
}

function summary({ mistakes }) {
  const count = mistakes.length;
  if (!count) return gettext("No move stands out as a clear mistake.");
  const text = ngettext("%(count)s move stands out.", "%(count)s moves stand out.", count);
  return fill(text, { count });
}
