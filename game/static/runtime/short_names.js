// A name in <span class="truncate" data-whole="…"> is shortened until it fits, but never to
// something that could mean another name on the page. `data-short` gives its one short form.
// `data-within` gives words around it, with {} for the name. `data-column` says that its width does
// not depend on its text, so that in a long list it is fitted once and not at every move.

const pen = document.createElement("canvas").getContext("2d");
const ROUNDING = 0.05; // Pixels.
const fittedFor = new WeakMap();
let known = { present: "", forms: null };

addEventListener("DOMContentLoaded", fitNames);
addEventListener("resize", fitNames);
document.addEventListener("live:updated", fitNames);

export function fitNames() {
  const all = [...document.querySelectorAll("[data-whole]")];
  const present = [...new Set(all.map((holder) => holder.dataset.whole))].sort();
  const holders = all.filter((holder) => needsFitting(holder, present));
  for (const holder of holders) show(holder, inWords(holder));
  // All are measured before any is changed, so that the page is laid out once.
  const texts = holders.map((holder) => fitting(holder, present));
  holders.forEach((holder, index) => show(holder, texts[index]));
}

function needsFitting(holder, present) {
  if (!("column" in holder.dataset)) return true;
  const before = fittedFor.get(holder);
  fittedFor.set(holder, `${holder.clientWidth} ${holder.clientHeight} ${present}`);
  return before !== fittedFor.get(holder);
}

function inWords({ dataset }, form = dataset.whole) {
  return dataset.within?.split("{}").join(form) ?? form;
}

function fitting(holder, present) {
  const whole = inWords(holder);
  const { short } = holder.dataset;
  const range = document.createRange();
  range.selectNodeContents(holder);
  const [needed, room] = [range, holder].map((each) => each.getBoundingClientRect().width);
  if (needed <= room + ROUNDING) return whole;
  if (short) return short;
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(holder);
  pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const scale = needed / pen.measureText(whole).width;
  const widthOf = (form) => pen.measureText(form).width * scale;
  const bare = distinctForms(present).get(holder.dataset.whole);
  // The words around a name go before its letters do.
  const worded = holder.dataset.within ? bare.filter((form) => !form.includes("…")) : [];
  const forms = [...worded.map((form) => inWords(holder, form)), ...bare];
  const narrower = (one, other) => (widthOf(other) < widthOf(one) ? other : one);
  return forms.find((form) => widthOf(form) <= room - 1) ?? forms.reduce(narrower, whole);
}

/** A screen reader still gets the whole name. */
function show(holder, text) {
  const whole = inWords(holder);
  if (text === whole) {
    if (holder.textContent !== whole) holder.textContent = whole;
    holder.removeAttribute("title");
    return;
  }
  const [seen, heard] = [text, whole].map((textContent) =>
    Object.assign(document.createElement("span"), { textContent }),
  );
  seen.setAttribute("aria-hidden", "true");
  heard.className = "visually-hidden";
  holder.replaceChildren(seen, heard);
  holder.title = whole;
}

/** For each of the sorted names, the forms that no other has, best first. */
function distinctForms(names) {
  if (known.present === names.join("\n")) return known.forms;
  const all = names.map((name, at) => [
    ...new Set([name, ...formsOf(name, [names[at - 1] ?? "", names[at + 1] ?? ""])]),
  ]);
  const uses = new Map();
  for (const form of all.flat()) uses.set(form, (uses.get(form) ?? 0) + 1);
  const forms = new Map(names.map((name, at) => [name, all[at].filter((f) => uses.get(f) === 1)]));
  known = { present: names.join("\n"), forms };
  return forms;
}

function formsOf(name, neighbours) {
  const [first, ...rest] = name.split(" ");
  const last = rest.pop();
  const surnames = last ? [last, last.replace(/.+-(?=.)/, "")] : [];
  const others = [...surnames, ...rest.reverse()];
  const initialled = (word) => `${letters(first)[0]}. ${word}`;
  const cut = (text) => starts(text).reverse().map((start) => `${start.trimEnd()}…`);
  return [
    ...others.flatMap((word) => [word, ...abbreviations(word)].map((each) => `${first} ${each}`)),
    first,
    ...surnames.flatMap((word) => [initialled(word), word]),
    ...[name, ...others.map(initialled)].flatMap(cut),
    ...aroundDifference(name, neighbours),
    ...rest.flatMap((word) => [initialled(word), word]),
  ];
}

// "Anonymous 1." would be somebody else than Anonymous 12.
function abbreviations(word) {
  if (/\d/.test(word)) return [];
  return starts(word).flatMap((start) => (/\p{P}$/u.test(start) ? [] : `${start}.`));
}

/** For names that begin alike for long: their start, and the letters where they part. */
function aroundDifference(name, neighbours) {
  const own = letters(name);
  const alike = (other) => [...own, null].findIndex((letter, at) => letter !== other[at]);
  const end = Math.min(own.length, 1 + Math.max(...neighbours.map(letters).map(alike)));
  const from = Math.max(0, end - 3);
  const tail = own.slice(from, end).join("") + (end < own.length ? "…" : "");
  return starts(own.slice(0, from).join(""))
    .reverse()
    .map((start) => `${start.trimEnd()}…${tail}`);
}

const letters = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];

/** Every beginning of the text, shortest first, without the whole. */
function starts(text) {
  const all = letters(text);
  return all.slice(1).map((_, index) => all.slice(0, index + 1).join(""));
}
