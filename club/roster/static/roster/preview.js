// Reads the file again when a choice changes, and sends the ticked names. They go in one field,
// because a request may have far fewer fields than a list has rows.

import { morph } from "../runtime/morph.js";

const preview = document.getElementById("roster-preview");
const choices = document.getElementById("roster-choices");
const add = document.getElementById("roster-add");
let reading = null;

function updateAddButton() {
  const ticked = [...choices.querySelectorAll("[data-adds]:checked")];
  const names = [...new Set(ticked.map((box) => box.dataset.adds))];
  add.elements.names.value = names.join("\n");
  const button = add.querySelector("button");
  if (!button) return;
  const label = ngettext("Add %(players)s player", "Add %(players)s players", names.length);
  button.textContent = interpolate(label, { players: names.length }, true);
  button.disabled = !names.length || reading !== null;
}

async function readAgain() {
  reading?.abort();
  const { signal } = (reading = new AbortController());
  updateAddButton();
  const body = new FormData(choices);
  body.delete("form_mark"); // Reading changes nothing, so no answer need be kept for a repeat.
  try {
    const answer = await fetch(choices.action, { method: "POST", body, signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    // Morphing keeps the organiser's ticks, and their place on the page.
    morph(preview, page.getElementById(preview.id));
    reading = null;
    updateAddButton();
  } catch {
    if (!signal.aborted) choices.submit(); // The whole page then says what is wrong.
  }
}

choices.addEventListener("change", ({ target }) => (target.name ? readAgain() : updateAddButton()));
choices.addEventListener("click", ({ target }) => {
  const parts = target.closest("[data-answer]")?.dataset.answer.split("+");
  if (!parts) return;
  const selects = target.closest("section").querySelectorAll("select");
  selects.forEach((select, index) => (select.value = parts[index] ?? ""));
  readAgain();
});
addEventListener("pageshow", updateAddButton);
updateAddButton();
