// The cards that everyone saw enter a hand. A suit's ranks share a strip, so a whole hand fits.

import { cardName, icon, suitSign } from "./cards.js";
import { element } from "./dom.js";
import { fill, playerName } from "./words.js";

/** The items of a list: one for each suit, and one for the rest of the seat's cards. */
export function knownItems(state, seat) {
  const known = state.known[seat];
  const suits = [...new Set(known.map((card) => card[0]))];
  const items = suits.map((suit) => {
    const cards = known.filter((card) => card[0] === suit);
    const ranks = cards.map((card) => element("span", "", card.slice(1)));
    const strip = element("span", `chip suit-${suit}`, suitSign(suit), ...ranks);
    strip.classList.toggle("trumps", suit === state.trump_suits[seat]);
    strip.classList.toggle("long", cards.length > 6);
    strip.setAttribute("role", "img");
    strip.setAttribute("aria-label", names(cards));
    return element("li", "", strip);
  });
  const unknown = unknownCount(state, seat);
  return unknown ? [...items, element("li", "unknown", unknownWords(unknown))] : items;
}

/** A sentence for each other player who still holds cards. */
export function spokenKnown(state) {
  if (!state.known) return gettext("This match is played from memory: known cards are not shown.");
  const others = [...state.counts.keys()].filter((n) => n !== state.seat && state.counts[n]);
  const sentences = others.map((seat) => {
    const unknown = unknownCount(state, seat);
    const parts = [names(state.known[seat]), unknown && unknownWords(unknown)].filter(Boolean);
    return `${playerName(state.players, seat)}: ${parts.join(", ")}.`;
  });
  return sentences.join(" ");
}

/** Names a face-up card's holder, and gives it an eye if the other players have seen the card. */
export function markKnown(holder, name, isKnown) {
  const eye = holder.querySelector(".icon");
  if (!isKnown) eye?.remove();
  else if (!eye) holder.firstChild.append(icon("seen"));
  const label = isKnown ? fill(gettext("%(card)s, known to all"), { card: name }) : name;
  holder.setAttribute("aria-label", label);
}

const names = (cards) => cards.map(cardName).join(", ");

// With a face-down trump, so that known and unknown add up to the number on the plate.
const unknownCount = (state, seat) => state.counts[seat] - state.known[seat].length;

function unknownWords(count) {
  return fill(ngettext("%(count)s unknown", "%(count)s unknown", count), { count });
}
