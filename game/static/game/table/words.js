// What the table says. A card's name must stand where Czech does not inflect it, as after a colon.

import { cardName, chip, icon, suitChip, suitName } from "./cards.js";
import { element, pageData } from "./dom.js";

const BOT_NAMES = pageData("bot-names");

export const fill = (text, values) => interpolate(text, values, true);

export function playerName(players, seat) {
  const { bot, name } = players[seat];
  return (BOT_NAMES[bot] ?? name) + namesakeSuffix(players, seat);
}

/** Marks a `truncate` element for runtime/short_names.js. A computer player keeps its level. */
export function showName(holder, players, seat) {
  const level = {
    easy: pgettext("computer player", "easy"),
    normal: pgettext("computer player", "normal"),
    strong: pgettext("computer player", "strong"),
  }[players[seat].bot];
  holder.dataset.whole = playerName(players, seat);
  holder.dataset.short = level ? level + namesakeSuffix(players, seat) : "";
  return holder;
}

/** Computer players of one level are numbered in seat order, as game/wording.py does. */
function namesakeSuffix(players, seat) {
  const twins = players.filter(({ bot }) => bot && bot === players[seat].bot);
  return twins.length > 1 ? ` ${twins.indexOf(players[seat]) + 1}` : "";
}

export function cardCount(count) {
  return fill(ngettext("%(count)s card", "%(count)s cards", count), { count });
}

export function placeName(place) {
  return [gettext("1st place"), gettext("2nd place"), gettext("3rd place"), gettext("4th place")][
    place - 1
  ];
}

export function parseMove(move) {
  const [action, ...rest] = move.split(" ");
  if (action === "declare") return { action, cards: [], suit: rest[0] };
  return { action, cards: action === "resign" ? [] : rest };
}

function wording({ move, shown = [] }) {
  const { action, cards } = parseMove(move);
  if (action === "lead") return gettext("%(name)s leads: %(card)s");
  if (action === "reveal") return gettext("%(name)s reveals a trump: %(card)s");
  if (action === "declare") return gettext("%(name)s declares a trump: %(suit)s");
  if (action === "resign") return gettext("%(name)s resigns");
  if (action === "take") {
    return ngettext("%(name)s takes %(count)s card", "%(name)s takes %(count)s cards", shown.length);
  }
  return cards.length === 2
    ? gettext("%(name)s beats with %(card)s and adds %(second)s")
    : gettext("%(name)s beats with %(card)s");
}

/** The text in pieces, with each placeholder's value, which may be elements, in its place. */
function pieces(text, values) {
  return text.split(/%\((\w+)\)s/).flatMap((part, index) => (index % 2 ? values[part] : part));
}

function moveParts(entry, name, showCard, showSuit) {
  const { cards, suit } = parseMove(entry.move);
  const [card, second] = entry.shown ?? cards;
  return pieces(wording(entry), {
    name: entry.by === "stand_in" ? pieces(gettext("%(name)s (stand-in)"), { name }) : name,
    count: String(entry.shown?.length),
    card: card && showCard(card),
    second: second && showCard(second),
    suit: suit && showSuit(suit),
  });
}

/** Says that the pile left play with this entry of `history`, or is empty. */
export function clearedNote(entry) {
  const count = entry?.cleared?.length;
  if (!count) return "";
  const text = ngettext("The pile leaves play: %(count)s card.", "The pile leaves play: %(count)s cards.", count);
  return fill(text, { count });
}

/** An entry of `history` as a sentence to be spoken. */
export function spokenMove(entry, players) {
  const move = moveParts(entry, playerName(players, entry.seat), cardName, suitName).join("");
  return `${move}. ${clearedNote(entry)}`.trim();
}

/** The same sentence with little cards in it. */
export function drawnMove(entry, players) {
  const sign = players[entry.seat].bot ? icon("computer") : "";
  const name = showName(element("b", "truncate"), players, entry.seat);
  return moveParts(entry, [sign, name], chip, suitChip)
    .map((part) => (typeof part === "string" ? part.trim() && element("span", "", part) : part))
    .filter(Boolean);
}

/** A move for a list: one word and its cards. */
export function notation({ move, shown, cleared }) {
  const { action, cards, suit } = parseMove(move);
  const verb = {
    lead: pgettext("move", "leads"),
    beat: pgettext("move", "beats with"),
    take: pgettext("move", "takes"),
    reveal: pgettext("move", "reveals"),
    declare: pgettext("move", "declares"),
    resign: pgettext("move", "resigns"),
  }[action];
  const chips = suit ? [suitChip(suit)] : (shown ?? cards).map(chip);
  const isPair = action === "beat" && chips.length === 2;
  const what = isPair ? [element("span", "pair", chips[0], "+", chips[1])] : chips;
  if (cleared) what.push(element("span", "badge", gettext("pile cleared")));
  return element("span", "move-what", verb, ...what);
}

export const percent = (share) =>
  share.toLocaleString(document.documentElement.lang, { style: "percent" });

/** What a move gave away, by a review's estimate. */
export const costText = (cost) => (cost < 0.005 ? percent(0) : `≈ −${percent(cost)}`);

export function adviceFor(move) {
  const { action, suit } = parseMove(move);
  if (suit) return fill(gettext("Better: declare this trump: %(suit)s."), { suit: suitName(suit) });
  return {
    take: gettext("Better: take the marked cards."),
    reveal: gettext("Better: reveal the trump."),
    lead: gettext("Better: lead the marked card."),
    beat: gettext("Better: beat with the marked cards."),
  }[action];
}
