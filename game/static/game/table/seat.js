// One player's place at the table: name, trump, cards, and how they stand.

import { fitNames } from "../../runtime/short_names.js";
import { cardHolder, cardName, face, icon, suitName, suitSign } from "./cards.js";
import { element, setChildren, setText } from "./dom.js";
import { gameOf } from "./games.js";
import { knownItems, markKnown } from "./known.js";
import { cardCount, fill, placeName, showName } from "./words.js";

export const HURRY_AT = 10;
const SAID_FOR = 3500;

export class Seat {
  #trump = element("span", "seat-trump");
  #computer = icon("computer");
  #name = element("span", "truncate");
  #count = element("span", "seat-count");
  #note = element("span", "seat-note");
  #clock = element("span", "seat-clock");
  #cards = element("ul", "seat-cards");
  #bubble = element("span", "seat-bubble");
  #holders = new Map();
  #trumpShown = "";
  #knownShown = "";
  #saying = 0;

  constructor(number) {
    const name = element("span", "seat-name", this.#computer, this.#name);
    const facts = element("span", "seat-facts", this.#count, this.#note, this.#clock);
    this.plate = element("div", "plate", this.#trump, element("div", "seat-text", name, facts));
    this.root = element("div", "seat", this.plate, this.#cards, this.#bubble);
    this.root.dataset.seat = this.number = number;
    this.#trump.setAttribute("role", "img");
    this.#clock.setAttribute("role", "timer");
    this.#bubble.hidden = true;
  }

  /** With `handElsewhere` this seat's cards are drawn large, by the Hand. */
  draw(state, handElsewhere) {
    const number = this.number;
    const player = state.players[number];
    const place = state.places[number];
    showName(this.#name, state.players, number);
    this.#computer.toggleAttribute("hidden", !player.bot);
    setText(this.#count, place ? "" : cardCount(state.counts[number]));
    setText(this.#note, noteFor(state, number));
    this.root.classList.toggle("on-turn", state.turn === number);
    this.root.setAttribute("aria-current", state.turn === number);
    const suit = state.trump_suits[number];
    const faceDown = !suit && gameOf(state).trumpMove === "reveal";
    this.#drawTrump(suit, faceDown, state.face_down?.[number]);
    const known = state.known?.[number] ?? [];
    if (handElsewhere) this.#drawBacks(0);
    else if (state.hands) this.#drawOpen(state.hands[number], known);
    else if (known.length) this.#drawKnown(state);
    else this.#drawBacks(Math.max(0, state.counts[number] - Number(faceDown)));
  }

  /** `left` is in seconds, or null while this seat's clock is not running. */
  showClock(left, whole) {
    setText(this.#clock, left === null ? "" : minutes(left));
    const before = this.root.className;
    this.root.classList.toggle("timed", left !== null);
    this.root.classList.toggle("hurry", left !== null && left <= HURRY_AT);
    if (this.root.className !== before) fitNames(); // The clock may share the name's line.
    if (left !== null) this.plate.style.setProperty("--left", Math.min(1, left / whole));
  }

  say(text) {
    this.#bubble.textContent = text;
    this.#bubble.hidden = false;
    clearTimeout(this.#saying);
    this.#saying = setTimeout(() => (this.#bubble.hidden = true), SAID_FOR);
  }

  // `secret` is the face-down card, which only a replay with open hands knows.
  #drawTrump(suit, faceDown, secret) {
    const shown = `${suit} ${faceDown} ${secret}`;
    if (shown === this.#trumpShown) return;
    this.#trump.classList.toggle("turning", Boolean(suit && this.#trumpShown));
    this.#trump.classList.toggle("secret", Boolean(secret));
    this.#trumpShown = shown;
    let label = gettext("Trump face down");
    if (suit) {
      label = fill(gettext("Trump suit: %(suit)s"), { suit: suitName(suit) });
      this.#trump.replaceChildren(element("span", "trump-token", suitSign(suit)));
    } else if (!faceDown) {
      label = gettext("No trump declared");
      this.#trump.replaceChildren(element("span", "trump-token undeclared"));
    } else {
      if (secret) label = fill(gettext("Trump face down: %(card)s"), { card: cardName(secret) });
      this.#trump.replaceChildren(face(secret ?? "back"));
    }
    this.#trump.setAttribute("aria-label", label);
    this.#trump.title = label;
  }

  #drawOpen(cards, known) {
    this.#holders = new Map(
      cards.map((card) => [card, this.#holders.get(card) ?? cardHolder("li", card)]),
    );
    for (const [card, holder] of this.#holders) {
      markKnown(holder, cardName(card), known.includes(card));
    }
    this.#showCards("open", [...this.#holders.values()]);
  }

  // Only when it has changed, so that a screen reader keeps its place in the list.
  #drawKnown(state) {
    const number = this.number;
    const shown = `${state.known[number]} ${state.counts[number]} ${state.trump_suits[number]}`;
    if (shown === this.#knownShown && this.#cards.matches(".known")) return;
    this.#knownShown = shown;
    this.#showCards("known", knownItems(state, number));
  }

  #drawBacks(count) {
    const kept = [...this.#cards.querySelectorAll(".back")];
    const backs = Array.from(
      { length: count },
      (_, index) => kept[index] ?? element("li", "back", face("back")),
    );
    this.#showCards("closed", backs);
  }

  #showCards(manner, items) {
    this.#cards.className = `seat-cards ${manner}`;
    this.#cards.setAttribute("aria-hidden", manner === "closed");
    this.#cards.setAttribute("aria-label", manner === "known" ? gettext("Known cards") : "");
    setChildren(this.#cards, items);
  }
}

function noteFor(state, number) {
  const player = state.players[number];
  if (state.durak === number) return gameOf(state).loser;
  if (state.places[number]) return placeName(state.places[number]);
  if (state.status !== "live" || player.bot) return "";
  if (!player.opened) return gettext("not here yet");
  if (player.away) return gettext("away");
  return player.connected || number === state.seat ? "" : gettext("offline");
}

function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
