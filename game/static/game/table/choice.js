// The move that a player is putting together. It is only ever matched against `legal`.

import { gameOf } from "./games.js";
import { parseMove } from "./words.js";

export const NO_CHOICE = { action: null, cards: [] };

const cardMoves = (state) => state.legal.map(parseMove).filter((move) => move.cards.length);

export const textOf = ({ action, cards, suit }) => [action, ...(suit ? [suit] : cards)].join(" ");

export const mayChoose = (state, action) => state.legal.some((move) => parseMove(move).action === action);

export const declaring = (suit) => parseMove(`declare ${suit}`);

/** The suit to offer first: the one with the most cards that it would let beat, or else in the hand. */
export function likeliestTrump(state) {
  const cards = state.beaters_if_declared.length ? state.beaters_if_declared : state.hand;
  const count = (suit) => cards.filter((card) => card[0] === suit).length;
  return [..."ALHB"].reduce((best, suit) => (count(suit) > count(best) ? suit : best));
}

/** The cards that a tap would choose to declare the suit of. A second card can be any card. */
export function declarableCards(state, choice) {
  return state.legal.length && !choice.cards.length ? state.beaters_if_declared : [];
}

/** The move's text if the choice is whole and legal, else null. */
export function moveOf(state, choice) {
  const text = textOf(choice);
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

/** Whether a slip here would cost too much to go unconfirmed. A trump is got for good. */
export function isWeighty(state, choice) {
  const couldBeat = cardMoves(state).length > 0 || state.beaters_if_declared.length > 0;
  return choice.action === gameOf(state).trumpMove || (choice.action === "take" && couldBeat);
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
  if (declarableCards(state, choice).includes(card)) return declaring(card[0]);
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
