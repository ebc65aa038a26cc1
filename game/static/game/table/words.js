// What the table says. Card names stand only after a colon, where Czech does not inflect them.

import { cardName, chip, icon } from "./cards.js";
import { element, pageData } from "./dom.js";

const BOT_NAMES = pageData("bot-names");

export const fill = (text, values) => interpolate(text, values, true);

export function playerName(players, seat) {
  const { bot, name } = players[seat];
  return (BOT_NAMES[bot] ?? name) + namesakeSuffix(players, seat);
}

/** For where a computer player's whole name would be cut before its level. */
export function shortName(players, seat) {
  const { bot, name } = players[seat];
  const levels = {
    easy: pgettext("computer player", "easy"),
    normal: pgettext("computer player", "normal"),
    strong: pgettext("computer player", "strong"),
  };
  return (levels[bot] ?? name) + namesakeSuffix(players, seat);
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
  return { action, cards: action === "resign" ? [] : rest };
}

function wording({ move, shown = [] }) {
  const { action, cards } = parseMove(move);
  if (action === "lead") return gettext("%(name)s leads: %(card)s");
  if (action === "reveal") return gettext("%(name)s reveals a trump: %(card)s");
  if (action === "resign") return gettext("%(name)s resigns");
  if (action === "take") {
    return ngettext("%(name)s takes %(count)s card", "%(name)s takes %(count)s cards", shown.length);
  }
  return cards.length === 2
    ? gettext("%(name)s beats: %(card)s and adds: %(second)s")
    : gettext("%(name)s beats: %(card)s");
}

function moveParts(entry, player, showName, showCard) {
  const [card, second] = entry.shown ?? parseMove(entry.move).cards;
  const name =
    entry.by === "stand_in" ? fill(gettext("%(name)s (stand-in)"), { name: player }) : player;
  const values = {
    name: showName(name),
    count: String(entry.shown?.length),
    card: card && showCard(card),
    second: second && showCard(second),
  };
  return wording(entry)
    .split(/%\((\w+)\)s/)
    .map((part, index) => (index % 2 ? values[part] : part));
}

/** An entry of `history` as a sentence to be spoken. */
export function spokenMove(entry, players) {
  return `${moveParts(entry, playerName(players, entry.seat), String, cardName).join("")}.`;
}

/** The same sentence with little cards in it. */
export function drawnMove(entry, players) {
  const sign = players[entry.seat].bot ? icon("computer") : "";
  const showName = (name) => element("b", "truncate", sign, name);
  return moveParts(entry, shortName(players, entry.seat), showName, chip)
    .map((part) => (typeof part === "string" ? part.trim() && element("span", "", part) : part))
    .filter(Boolean);
}

/** A move for a list: one word and its cards. */
export function notation({ move, shown }) {
  const { action, cards } = parseMove(move);
  const verb = {
    lead: pgettext("move", "leads"),
    beat: pgettext("move", "beats"),
    take: pgettext("move", "takes"),
    reveal: pgettext("move", "reveals"),
    resign: pgettext("move", "resigns"),
  }[action];
  return element("span", "move-what", verb, ...(shown ?? cards).map(chip));
}
