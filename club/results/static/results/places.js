// Entering a deal by tapping names. The fields hold all state, so a live update keeps it.

import "./needs_wifi.js";

// Nobody plays a deal this quickly, so a second entry within it is likely the same deal again.
const SHORTEST_DEAL = 60000;

const placedIn = (form) => [...form.querySelectorAll("select")].filter((field) => field.value);
const rivalEnteredAt = new WeakMap();

document.addEventListener("click", (event) => {
  const button = event.target.closest(".night-place > button");
  if (!button) return;
  const own = button.parentElement.querySelector("select");
  if (button.matches(".only-durak")) return nameOnlyTheDurak(own);
  const placed = placedIn(button.form);
  if (!own.value) {
    own.value = firstOpenPlace(placed.map((field) => Number(field.value)));
    return;
  }
  // A second tap takes back that name and those after it.
  for (const later of placed.filter((field) => field.value > own.value)) later.value = "";
  own.value = "";
});

/** The best place that nobody holds or shares, even if a worse one was chosen first. */
function firstOpenPlace(taken) {
  const isOpen = (place) => !taken.includes(place) && taken.filter((at) => at < place).length < place;
  return [1, 2, 3, 4].find(isOpen);
}

function nameOnlyTheDurak(own) {
  const others = [...own.form.querySelectorAll("[data-expected] select")].filter((each) => each !== own);
  own.form.reset();
  for (const field of others) field.value = 1;
  own.value = others.length + 1;
}

function noteRivals() {
  for (const form of document.querySelectorAll("form[data-rival]")) {
    const at = Date.now() - 1000 * form.dataset.rivalAge;
    if (!rivalEnteredAt.has(form)) rivalEnteredAt.set(form, at);
  }
}
noteRivals();
document.addEventListener("live:updated", noteRivals);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".night-places")) return;
  const leftOut = [...form.querySelectorAll("[data-expected] select")].filter((each) => !each.value);
  const questions = [];
  if (Date.now() - rivalEnteredAt.get(form) < SHORTEST_DEAL) questions.push(form.dataset.rival);
  if (leftOut.length && placedIn(form).length > 1) {
    const names = leftOut.map((field) => field.getAttribute("aria-label"));
    questions.push([form.dataset.leftOut, ...names].join("\n"));
  }
  if (!questions.every((question) => confirm(question))) event.preventDefault();
});
