// Entering a deal by tapping names. The radio buttons hold all state, so a live update keeps it.

// Nobody plays a deal this quickly, so a second entry within it is likely the same deal again.
const SHORTEST_DEAL = 60000;

const rowsOf = (form) => [...form.querySelectorAll(".night-place")];
const chosenIn = (row) => row.querySelector(":checked");
const rivalEnteredAt = new WeakMap();

document.addEventListener("click", (event) => {
  const button = event.target.closest(".night-place > button");
  if (!button) return;
  const row = button.parentElement;
  const chosen = rowsOf(button.form).map(chosenIn).filter(Boolean);
  const own = chosenIn(row);
  // A second tap takes back that name and those after it.
  if (own) for (const radio of chosen) radio.checked &&= radio !== own && radio.value <= own.value;
  else row.querySelectorAll("input")[chosen.length].checked = true;
});

function noteRivals() {
  for (const form of document.querySelectorAll("form[data-rival]")) {
    if (!rivalEnteredAt.has(form)) rivalEnteredAt.set(form, Date.now() - 1000 * form.dataset.rivalAge);
  }
}
noteRivals();
document.addEventListener("live:updated", noteRivals);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".night-places")) return;
  const rows = rowsOf(form);
  const leftOut = rows.filter((row) => "expected" in row.dataset && !chosenIn(row));
  const questions = [];
  if (Date.now() - rivalEnteredAt.get(form) < SHORTEST_DEAL) questions.push(form.dataset.rival);
  if (leftOut.length && rows.filter(chosenIn).length > 1) {
    const names = leftOut.map((row) => row.getAttribute("aria-label"));
    questions.push([form.dataset.leftOut, ...names].join("\n"));
  }
  if (!questions.every((question) => confirm(question))) event.preventDefault();
});
