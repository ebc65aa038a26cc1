// A form's button is busy until the answer comes. Whatever is sent before then carries the same
// mark, by which the server knows a repeat (club/server/web/repeats.py).

// After this long the answer may be lost, so the button can be pressed again.
const PATIENCE = 10000;
const LOOK_EVERY = 100;

const newMark = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const busy = new Set();
let mark = markOnArrival();
let patience = 0;
let lookout = 0;

export const isSending = () => busy.size > 0;

/** Whether a form was sent whose answer, however late, will replace this page. */
export const awaitsPage = () => lookout !== 0;

export async function whileSending() {
  while (isSending()) await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
}

/** Sends a form whose answer is a redirect, and stays on the page. Gives whether that worked. */
export async function send(form, button) {
  begin(form, button);
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.append(button.name, button.value);
  const address = button.getAttribute("formaction") ?? form.action;
  const signal = AbortSignal.timeout?.(PATIENCE);
  const options = { method: "POST", body, redirect: "manual", signal };
  const answer = await fetch(address, options).catch(() => {});
  const worked = answer?.type === "opaqueredirect";
  if (worked) mark = newMark();
  release();
  return worked;
}

// Before all other listeners, so that a second tap does not even ask "Are you sure?" again.
addEventListener(
  "submit",
  (event) => {
    if (!busy.has(event.submitter ?? event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || !form.elements.form_mark) return;
  begin(form, submitter ?? form);
  note({ page: location.href, mark });
  lookout ||= setInterval(noticeDownload, LOOK_EVERY);
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  mark = markOnReturn();
  release();
});

function begin(form, button) {
  mark ??= form.elements.form_mark.value;
  form.elements.form_mark.value = mark;
  busy.add(button);
  button.setAttribute("aria-busy", "true");
  clearTimeout(patience);
  patience = setTimeout(release, PATIENCE);
}

function release() {
  clearTimeout(patience);
  for (const button of busy) button.removeAttribute("aria-busy");
  busy.clear();
}

function noticeDownload() {
  if (!document.cookie.includes(`downloaded=${mark}`)) return;
  clearInterval(lookout);
  lookout = 0;
  mark = newMark();
  note(null);
  release();
}

/** Null where the mark that the server put in the page will do. */
function markOnArrival() {
  const [arrival] = performance.getEntriesByType("navigation");
  const cameBack = arrival && arrival.type !== "navigate" && !arrival.redirectCount;
  if (cameBack) return markOnReturn();
  note(null);
  return null;
}

function markOnReturn() {
  const unanswered = JSON.parse(inTab((storage) => storage.getItem("unanswered")));
  // Whoever comes back to a form without having seen another page is trying again.
  if (unanswered?.page === location.href) return unanswered.mark;
  note(null);
  // A page out of the browser's history holds a mark that may have been used.
  return newMark();
}

function note(unanswered) {
  inTab((storage) => storage.setItem("unanswered", JSON.stringify(unanswered)));
}

function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // A browser that blocks cookies blocks this too.
  }
}
