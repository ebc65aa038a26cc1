// Typing a slip by keyboard alone: one key a place, down each deal, with each player's sum of points.

import "./needs_wifi.js";

const POINTS_FOR_A_WIN = 12;

const form = document.getElementById("slip");
const rows = [...form.querySelectorAll("tbody tr")];
const deals = [...rows[0].querySelectorAll("input")].map(({ dataset }) => [
  ...form.querySelectorAll(`[data-deal="${dataset.deal}"]`),
]);
const open = deals.flat().filter((cell) => !cell.disabled);
const placeIn = (cell) => Number(cell.value) || 0;
const placesOf = (deal) => deal.map(placeIn).filter(Boolean);
const isTyped = (cell) => cell.value !== cell.defaultValue;
const isShared = (deal, cell) => placesOf(deal).filter((each) => each === placeIn(cell)).length > 1;

function moveFrom(cell, step) {
  const next = open[open.indexOf(cell) + step];
  next?.focus();
  return next;
}

function showPoints() {
  const played = deals.filter((deal) => placesOf(deal).length > 1);
  rows.forEach((row, index) => {
    const earned = played.reduce((sum, deal) => sum + pointsOf(deal[index], deal), 0);
    row.querySelector("output").value = played.length ? earned : "";
  });
  for (const deal of deals) {
    for (const cell of deal) cell.classList.toggle("shared", isShared(deal, cell));
  }
}

function pointsOf(cell, deal) {
  const [own, places] = [placeIn(cell), placesOf(deal)];
  const behind = places.reduce((sum, other) => sum + (other > own) + (other === own) / 2, -0.5);
  return own && (POINTS_FOR_A_WIN * behind) / (places.length - 1);
}

form.addEventListener("focusin", ({ target }) => open.includes(target) && target.select());

form.addEventListener("input", ({ target: cell, data }) => {
  if (!open.includes(cell)) return;
  // Without Shift, the top row of a Czech keyboard gives +ěšč and é for 1234 and 0.
  const key = (data ?? cell.value).slice(-1).replace(/[+ěšč]/, (sign) => "+ěšč".indexOf(sign) + 1);
  const isPlace = Number(key) >= 1 && Number(key) <= rows.length;
  cell.value = isPlace ? key : "";
  if (isPlace || /[-0é x]/.test(key)) moveFrom(cell, 1) ?? cell.select();
  showPoints();
});

form.addEventListener("keydown", (event) => {
  const { target: cell, key } = event;
  const steps = { ArrowDown: 1, ArrowUp: -1, ArrowRight: rows.length, ArrowLeft: -rows.length };
  const step = key === "Tab" ? (event.shiftKey ? -1 : 1) : steps[key];
  if (!open.includes(cell)) return;
  if (key === "Backspace" && !cell.value) moveFrom(cell, -1);
  else if (step && moveFrom(cell, step)) event.preventDefault();
});

// A slip of the finger looks just like a shared place or a missed deal.
form.addEventListener("submit", (event) => {
  const typed = deals.filter((deal) => deal.some(isTyped));
  const leftOut = typed.flat().filter((cell) => !cell.value && !cell.placeholder);
  const tied = typed.filter((deal) => deal.some((cell) => isShared(deal, cell)));
  const questions = [
    [form.dataset.leftOut, ...leftOut.map((cell) => cell.getAttribute("aria-label"))],
    [form.dataset.tie, ...tied.map(([cell]) => cell.dataset.deal)],
  ].filter((lines) => lines.length > 1);
  if (!questions.every((lines) => confirm(lines.join("\n")))) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (open.some(isTyped) && !form.querySelector("[aria-busy]")) event.preventDefault();
});

showPoints();
open.find((cell) => !placesOf(deals[cell.dataset.deal - 1]).length)?.focus();
