// Choose, then confirm: taps and keys build a move, and one button plays it.
// A player may do without the button, except after a tap that could be a slip.

import { announce, announceMoves } from "./announcer.js";
import {
  NO_CHOICE,
  attemptWith,
  declaring,
  isWeighty,
  likeliestTrump,
  mayChoose,
  moveOf,
  textOf,
  withCard,
} from "./choice.js";
import { setText } from "./dom.js";
import { gameOf } from "./games.js";
import { spokenKnown } from "./known.js";
import { confirmLabel, promptFor, takeLabel } from "./prompts.js";
import { parseMove } from "./words.js";

// In milliseconds. A tap this soon was aimed at the table as it was before, or is half of a double tap.
const AFTER_A_MOVE = 500;
const AFTER_A_TAP = 300;

/** The moves that have a button of their own. Each is chosen by its first letter too. */
export const ACTIONS = ["take", "reveal", "declare"];

export class Controls {
  #board;
  #options;
  #state = null;
  #choice = NO_CHOICE;
  #remark = "";
  #sent = false;
  #hastyUntil = 0;
  #inDoubt = false; // Some of the choice may not be what the player meant.

  /**
   * options.play(move) sends a move, and options.explain(move) asks why one is not allowed.
   * options.prompt(state, choice) may give other words than the usual ones.
   * options.atOnce() may say that the tap which completes a move also plays it.
   */
  constructor(board, options) {
    this.#board = board;
    this.#options = options;
    board.part("hand").addEventListener("click", (event) => {
      const card = event.target.closest("[data-card]")?.dataset.card;
      if (card) this.#tapCard(card);
    });
    board.part("pile").addEventListener("click", (event) => {
      const card = event.target.closest(".landing")?.dataset.card;
      if (card) this.#tapCard(card);
    });
    for (const action of ACTIONS) {
      board.part(action).addEventListener("click", () => this.#tapAction(action));
    }
    board.part("suits").addEventListener("change", (event) => {
      this.#tapMove(declaring(event.target.value));
      this.#draw(); // A suit that was refused must not stay checked.
    });
    board.part("confirm").addEventListener("click", () => this.#confirm());
    // Any tap, because one that closes a sheet or hides a button uncovers the cards beneath.
    document.addEventListener("click", () => this.#distrustTaps(AFTER_A_TAP));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(state) {
    const last = this.#state;
    this.#state = state;
    if (last?.version !== state.version) {
      announceMoves(last, state);
      this.#distrustTaps(AFTER_A_MOVE);
      this.#sent = false;
      this.#remark = "";
      // Someone else's resignation must not undo a choice that still holds.
      if (!state.legal.length || !moveOf(state, this.#choice)) this.#choice = NO_CHOICE;
    }
    this.#draw();
  }

  clear() {
    this.#state = null;
    this.#choice = NO_CHOICE;
    this.#board.part("actions").hidden = this.#board.part("suits").hidden = true;
    setText(this.#board.part("prompt"), gettext("Dealing…"));
  }

  /** Says why something did not happen. The choice can be played again. */
  refuse(message) {
    this.#sent = false;
    this.remark(message);
  }

  /** Replaces the prompt until the player or the match moves on. */
  remark(message) {
    this.#remark = message;
    this.#draw();
  }

  suggest(move, message) {
    if (this.#sent) return;
    this.#inDoubt = true;
    this.#choose(parseMove(move), message);
  }

  #choose(choice, remark = "") {
    this.#choice = choice;
    this.remark(remark);
  }

  #distrustTaps(milliseconds) {
    this.#hastyUntil = Math.max(this.#hastyUntil, performance.now() + milliseconds);
  }

  get #playsAtOnce() {
    return this.#options.atOnce?.() && !(this.#inDoubt && this.#choice.action);
  }

  #tap(choice) {
    const goesOn = choice.action === this.#choice.action;
    this.#inDoubt = (goesOn && this.#inDoubt) || performance.now() < this.#hastyUntil;
    this.#choose(choice);
    if (this.#playsAtOnce && !isWeighty(this.#state, choice)) this.#confirm();
  }

  #tapCard(card) {
    if (this.#sent) return;
    const choice = withCard(this.#state, this.#choice, card);
    if (choice) this.#tap(choice);
    else this.#options.explain(attemptWith(this.#state, this.#choice, card));
  }

  #tapAction(action) {
    if (this.#sent || !this.#state) return;
    if (this.#choice.action === action) this.#tap(NO_CHOICE);
    else this.#tapMove(action === "declare" ? declaring(likeliestTrump(this.#state)) : parseMove(action));
    if (this.#choice.suit) this.#board.part("suits :checked").focus();
  }

  #tapMove(choice) {
    if (this.#sent) return;
    if (moveOf(this.#state, choice)) this.#tap(choice);
    else this.#options.explain(textOf(choice));
  }

  #confirm() {
    const move = this.#state && !this.#sent && moveOf(this.#state, this.#choice);
    if (!move) return;
    this.#sent = true;
    if (this.#board.part("actions").querySelector(":focus-visible")) this.#board.hand.focus();
    this.remark("");
    this.#options.play(move);
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!this.#state || event.target.closest("dialog, .side, .result")) return;
    const key = event.key.toLowerCase();
    // A held Enter would go on pressing cards into the next turn.
    if (event.repeat && key === "enter") event.preventDefault();
    if (event.repeat) return;
    if (key === "k") announce(spokenKnown(this.#state));
    if (this.#state.seat === null) return;
    const action = ["take", gameOf(this.#state).trumpMove].find((each) => each[0] === key);
    if (action) this.#tapAction(action);
    else if (key === "p") this.#confirm();
    else if (key === "escape" && !this.#sent) this.#choose(NO_CHOICE);
    else if (key.startsWith("arrow") && !event.target.closest(".hand, .suits")) this.#board.hand.focus();
  }

  #draw() {
    const [board, state, choice] = [this.#board, this.#state, this.#choice];
    if (!state) return;
    const focused = board.root.contains(document.activeElement) && document.activeElement;
    board.draw(state, choice);
    const prompt = board.part("prompt");
    const usual = this.#options.prompt?.(state, choice) ?? promptFor(state, choice, this.#playsAtOnce);
    setText(prompt, this.#remark || usual);
    prompt.classList.toggle("remark", Boolean(this.#remark));
    this.#drawButtons();
    if (focused && !focused.offsetParent && !board.hand.focus()) prompt.focus();
  }

  // aria-disabled, because a disabled button would drop the focus and could not say why.
  #drawButtons() {
    const [board, state, choice] = [this.#board, this.#state, this.#choice];
    board.part("actions").hidden = state.seat === null;
    board.part("suits").hidden = !choice.suit;
    for (const radio of board.part("suits").querySelectorAll("input")) radio.checked = radio.value === choice.suit;
    const offered = ["take", !state.trump_suits[state.seat] && gameOf(state).trumpMove];
    for (const action of ACTIONS) {
      board.part(action).hidden = !offered.includes(action);
      board.part(action).setAttribute("aria-disabled", !mayChoose(state, action));
      board.part(action).setAttribute("aria-pressed", choice.action === action);
    }
    setText(board.part("take"), takeLabel(state.legal.length && state.takes));
    setText(board.part("confirm"), confirmLabel(choice));
    board.part("confirm").setAttribute("aria-disabled", this.#sent || !moveOf(state, choice));
  }
}
