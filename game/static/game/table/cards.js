// Pictures and names of cards. A card is its code: the suit's letter, then the rank.

import { element, pageData, svgElement } from "./dom.js";

const DECK = new URL("../deck.svg", import.meta.url).pathname;
const ICONS = new URL("../icons.svg", import.meta.url).pathname;
const NAMES = pageData("card-names");

export const cardName = (card) => NAMES[card];

export function suitName(suit) {
  return { A: gettext("acorns"), L: gettext("leaves"), H: gettext("hearts"), B: gettext("bells") }[suit];
}

function picture(className, viewBox, href) {
  const attributes = { class: className, viewBox, "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("use", { href }));
}

export const icon = (name) => picture("icon", "0 0 24 24", `${ICONS}#${name}`);
export const suitSign = (suit) => picture("suit", "0 0 100 100", `${DECK}#suit-${suit}`);

/**
 * The part of a card that moves. It takes no taps, so its holder can be hit in mid-flight.
 * large.css shows its rank and suit in place of its picture.
 */
export function face(card) {
  const drawing = picture("card", "0 0 100 150", `${DECK}#${card}`);
  if (card === "back") return element("span", "face", drawing);
  const rank = picture(`rank suit-${card[0]}`, "2.5 6.5 31 27", `${DECK}#rank-${card.slice(1)}`);
  rank.setAttribute("preserveAspectRatio", "none");
  return element("span", "face", drawing, rank, suitSign(card[0]));
}

/** A holder for one card of the hand, the pile or an open hand. */
export function cardHolder(tag, card) {
  const holder = element(tag, "held", face(card));
  holder.dataset.card = card;
  holder.setAttribute("aria-label", cardName(card));
  return holder;
}

/** A card small enough for a line of text. templates/game/chip.html draws the same. */
export function chip(card) {
  return named(element("span", `chip suit-${card[0]}`, card.slice(1), suitSign(card[0])), cardName(card));
}

export const suitChip = (suit) => named(element("span", "chip", suitSign(suit)), suitName(suit));

function named(drawing, name) {
  drawing.setAttribute("role", "img");
  drawing.setAttribute("aria-label", name);
  return drawing;
}
