// The move that a player is putting together. It is only ever matched against `legal`.

import { parseMove } from "./words.js";

export const NO_CHOICE = { action: null, cards: [] };

const cardMoves = (state) => state.legal.map(parseMove).filter((move) => move.cards.length);

/** The move's text if the choice is whole and legal, else null. */
export function moveOf(state, choice) {
  const text = [choice.action, ...choice.cards].join(" ");
  return state.legal.includes(text) ? text : null;
}

/** The cards that a tap would add to the choice. */
export function playableCards(state, choice) {
  const moves = cardMoves(state);
  if (!choice.cards.length || choice.action === "lead") {
    return new Set(moves.map((move) => move.cards[0]));
  }
  const begun = moves.filter((move) => move.cards[0] === choice.cards[0]);
  return new Set(begun.map((move) => move.cards[1]));
}

/** Whether a slip here would cost too much to go unconfirmed. A trump is revealed for good. */
export function isWeighty(state, choice) {
  return choice.action === "reveal" || (choice.action === "take" && cardMoves(state).length > 0);
}

/** How many cards the move will put on the pile. */
export function slotsFor(state, choice) {
  return Math.max(choice.cards.length, cardMoves(state)[0]?.cards.length ?? 0);
}

/** The choice after a tap on a card, or null if that card cannot be played so. */
export function withCard(state, choice, card) {
  const action = state.pile.length ? "beat" : "lead";
  const [first, second] = choice.cards;
  if (card === first) return NO_CHOICE;
  if (card === second) return { action, cards: [first] };
  if (!playableCards(state, choice).has(card)) return null;
  return { action, cards: first && action === "beat" ? [first, card] : [card] };
}

/** The move to ask the server about when `withCard` gave null. */
export function attemptWith(state, choice, card) {
  if (!state.pile.length) return `lead ${card}`;
  const other = state.hand.find((each) => each !== card);
  return ["beat", ...(choice.cards.length ? [choice.cards[0], card] : [card, other])]
    .join(" ")
    .trim();
}
