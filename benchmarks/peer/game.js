// Pepan Durak as a boardgame.io game, without resigning, which the baseline never does.

const { INVALID_MOVE } = require("boardgame.io/core");

const RANKS = ["7", "8", "9", "10", "U", "O", "K", "A"];
const TURN_LIMIT = 300;

const suit = (card) => card[0];
const strength = (card) => RANKS.indexOf(card.slice(1));
const cardCount = (G, seat) => G.hands[seat].length + (G.faceDown[seat] ? 1 : 0);
const stillIn = (G) => [...G.places.keys()].filter((seat) => G.places[seat] === null);

function beats(card, top, trump) {
  if (suit(card) === suit(top)) return strength(card) > strength(top);
  return trump !== null && suit(card) === suit(trump);
}

function putDown({ G, playerID, events }, cards) {
  G.hands[playerID] = G.hands[playerID].filter((card) => !cards.includes(card));
  G.pile.push(...cards);
  if (cardCount(G, playerID) === 0) G.places[playerID] = G.places.length - stillIn(G).length + 1;
  G.turnsPlayed += 1;
  events.endTurn();
}

function reveal({ G, playerID }) {
  const card = G.faceDown[playerID];
  if (!card) return INVALID_MOVE;
  G.hands[playerID].push(card);
  G.trumps[playerID] = card;
  G.faceDown[playerID] = null;
}

function lead(context, card) {
  const { G, playerID } = context;
  if (G.pile.length || !G.hands[playerID].includes(card)) return INVALID_MOVE;
  putDown(context, [card]);
}

function beat(context, ...cards) {
  const { G, playerID } = context;
  const legal =
    G.pile.length &&
    cards.length === Math.min(2, cardCount(G, playerID)) &&
    cards[0] !== cards[1] &&
    cards.every((card) => G.hands[playerID].includes(card)) &&
    beats(cards[0], G.pile.at(-1), G.trumps[playerID]);
  if (!legal) return INVALID_MOVE;
  putDown(context, cards);
}

function take({ G, playerID, events }) {
  if (!G.pile.length) return INVALID_MOVE;
  const top = G.pile.at(-1);
  const staying = G.trumps[playerID] ? -1 : G.pile.findLastIndex((c) => suit(c) !== suit(top));
  G.hands[playerID].push(...G.pile.splice(staying + 1));
  G.turnsPlayed += 1;
  events.endTurn();
}

function nextSeat({ G, ctx }) {
  const seats = stillIn(G);
  return seats.find((seat) => seat > ctx.playOrderPos) ?? seats[0];
}

function finalPlaces({ G }) {
  const seats = stillIn(G);
  if (seats.length > 1 && G.turnsPlayed < TURN_LIMIT) return undefined;
  const best = G.places.length - seats.length + 1;
  const ahead = (seat) => seats.filter((other) => cardCount(G, other) < cardCount(G, seat)).length;
  return { places: G.places.map((place, seat) => place ?? best + ahead(seat)) };
}

// A move that needs hidden cards cannot be tried out on the client first.
const onServer = (move) => ({ move, client: false });

module.exports = {
  name: "durak",
  minPlayers: 2,
  maxPlayers: 4,
  disableUndo: true,
  setup: (_, { hands, trumps }) => ({
    hands,
    faceDown: trumps,
    trumps: trumps.map(() => null),
    places: trumps.map(() => null),
    pile: [],
    turnsPlayed: 0,
  }),
  moves: {
    reveal: onServer(reveal),
    lead: onServer(lead),
    beat: onServer(beat),
    take: onServer(take),
  },
  turn: { order: { first: () => 0, next: nextSeat } },
  endIf: finalPlaces,
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] ?? [],
    counts: G.hands.map((_, seat) => cardCount(G, seat)),
    trumps: G.trumps,
    places: G.places,
    pile: G.pile,
  }),
};
