// Cards fly from where they were to where they are. The page is already in its new state.

import { face } from "./cards.js";
import { element } from "./dom.js";
import { put } from "./layout.js";

const FLIGHT = { duration: 420, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const SHIFT = { duration: 180, easing: "ease-out" };
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Where every visible card lies now. */
export function whereCardsLie(root) {
  if (reduced.matches || document.hidden) return new Map();
  const holders = [...root.querySelectorAll("[data-card]")];
  const places = holders.map((holder) => [holder, holder.getBoundingClientRect()]);
  return new Map(places.filter(([, rect]) => rect.width));
}

/** Cards that appear come from the `mover`'s plate, and those that vanish go there. */
export function moveCards(root, before, mover) {
  const now = whereCardsLie(root);
  const plate = mover && cardAt(mover.getBoundingClientRect());
  const byCard = new Map();
  for (const [holder, rect] of before) {
    // A chosen card is both in the hand and on the pile; it last lay on the pile.
    if (!byCard.has(holder.dataset.card)) byCard.set(holder.dataset.card, rect);
  }
  for (const [holder, rect] of now) {
    const from = before.get(holder) ?? byCard.get(holder.dataset.card) ?? plate;
    if (from) fly(holder.firstChild, from, rect, before.has(holder) || !mover ? SHIFT : FLIGHT);
  }
  if (!plate) return;
  const visible = new Set([...now.keys()].map((holder) => holder.dataset.card));
  for (const [card, rect] of byCard) if (!visible.has(card)) flyAway(root, card, rect, plate);
}

function cardAt(rect) {
  return { left: rect.left + rect.width / 2 - 16, top: rect.top, width: 32 };
}

function offset(from, to) {
  const scale = from.width / to.width;
  return `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${scale})`;
}

function fly(target, from, to, timing) {
  if (["left", "top", "width"].every((side) => Math.abs(from[side] - to[side]) < 1)) return;
  target.animate({ transform: [offset(from, to), "none"] }, timing);
}

function flyAway(root, card, rect, plate) {
  const ghost = element("div", "held ghost", face(card));
  put(ghost, { x: rect.left, y: rect.top, width: rect.width, height: rect.height });
  root.append(ghost);
  const frames = { transform: ["none", offset(plate, rect)], opacity: [1, 1, 0] };
  ghost.firstChild.animate(frames, { duration: 520, easing: "ease-in-out" }).onfinish = () =>
    ghost.remove();
}
