// Asks for the review and follows its progress. What it found is drawn by findings.js.

import { setText } from "../table/dom.js";
import { getJson, postJson } from "../table/requests.js";
import { fill } from "../table/words.js";

const POLL_EVERY = 1000;

export function setUpReview(panel, replay) {
  const status = panel.querySelector(".review-status");
  const button = panel.querySelector(".ask-review");
  const progress = panel.querySelector("progress");

  function poll() {
    getJson(`${location.pathname}review.json`).then(show, () => setTimeout(poll, POLL_EVERY * 3));
  }

  async function show(review) {
    const working = review.status === "queued" || review.status === "running";
    if (document.activeElement === button && review.status !== "none") status.focus();
    button.hidden = review.status !== "none";
    progress.hidden = !working;
    progress.value = review.progress;
    if (working) {
      const queued = review.status === "queued";
      setText(status, queued ? gettext("Waiting to start…") : gettext("Studying the moves…"));
      setTimeout(poll, POLL_EVERY);
    } else if (review.status === "done") {
      const { drawFindings } = await import("./findings.js");
      drawFindings(panel.querySelector(".findings"), review, replay);
      setText(status, summary(review));
    }
  }

  button.addEventListener("click", () =>
    postJson(`${location.pathname}review/`).then(show, () =>
      setText(status, gettext("The review could not start. Try again in a minute.")),
    ),
  );
  poll();
}

function summary({ mistakes }) {
  const count = mistakes.length;
  if (!count) return gettext("No move stands out as a clear mistake.");
  const text = ngettext("%(count)s move stands out.", "%(count)s moves stand out.", count);
  return fill(text, { count });
}
