// After the server was updated, the page loads itself again, as soon as that costs nothing.

const LOOK_EVERY = 500;
// A turn, an open sheet, and a form on its way.
const BUSY = ".my-turn, dialog[open], [aria-busy=true]";

let typed = false;
let looking = 0;

addEventListener("input", ({ target }) => (typed ||= Boolean(target.form)));

export function reloadWhenIdle() {
  looking ||= setInterval(reloadIfIdle, LOOK_EVERY);
}

function reloadIfIdle() {
  if (typed || document.querySelector(BUSY)) return;
  clearInterval(looking);
  location.reload();
}
