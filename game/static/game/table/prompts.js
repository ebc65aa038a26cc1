// The line above the hand, which always says what to do next.

import { suitName } from "./cards.js";
import { moveOf, playableCards } from "./choice.js";
import { fill, playerName } from "./words.js";

/** With `atOnce`, the card that completes the move will play it. */
export function promptFor(state, choice, atOnce) {
  if (state.turn === null) return gettext("The match is over.");
  if (!state.legal.length) {
    const isLonger = state.players[state.turn].clock_seconds > state.clock?.seconds;
    const text = isLonger ? gettext("%(name)s is to play, with a longer clock.") : gettext("%(name)s is to play.");
    return fill(text, { name: playerName(state.players, state.turn) });
  }
  if (choice.action === "reveal") {
    return gettext("Its suit becomes your trump. But from then on, taking means the whole pile.");
  }
  if (choice.action === "declare") {
    const text = gettext("Your trump for the whole match: %(suit)s. It will still be your turn.");
    return fill(text, { suit: suitName(choice.suit) });
  }
  if (choice.action === "take") {
    const count = state.takes;
    const text = ngettext(
      "You take %(count)s marked card, and your turn ends.",
      "You take the %(count)s marked cards, and your turn ends.",
      count,
    );
    return fill(text, { count });
  }
  if (moveOf(state, choice)) return gettext("Press Play, or change your cards.");
  if (atOnce && choice.cards.length) return gettext("Now add any second card. It is played at once.");
  if (atOnce && !state.pile.length && state.hand.length) {
    return gettext("Your turn. Lead any card. It is played at once.");
  }
  if (choice.cards.length) return gettext("Now add any second card. It becomes the new top.");
  return opening(state, playableCards(state, choice).size > 0);
}

function opening(state, canPlay) {
  if (!state.hand.length) return gettext("Your turn. Only your face-down trump is left.");
  if (!state.pile.length) return gettext("Your turn. Lead any card.");
  if (state.beaters_if_declared.length) {
    return canPlay
      ? gettext("Your turn. Beat, or take. A starred card beats if you declare its suit.")
      : gettext("Your turn. Take, or declare a trump: a starred card would then beat.");
  }
  if (canPlay) return gettext("Your turn. Choose a card that beats the top card, or take.");
  return state.legal.includes("reveal")
    ? gettext("Your turn. You cannot beat yet: take, or reveal your trump.")
    : gettext("Your turn. You cannot beat, so take the pile.");
}

export function takeLabel(count) {
  if (!count) return pgettext("button", "Take");
  return fill(ngettext("Take %(count)s card", "Take %(count)s cards", count), { count });
}

export function confirmLabel(choice) {
  if (choice.action === "take") return gettext("Yes, take");
  if (choice.action === "declare") return gettext("Yes, declare");
  return choice.action === "reveal" ? gettext("Yes, reveal") : pgettext("the chosen cards", "Play");
}
