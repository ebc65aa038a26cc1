// Where the cards of the hand and the pile lie in a box. Lengths are CSS pixels.

import { hasLargeCards, indexSize, pileTiles, tiles } from "./tiles.js";

const TALL = 1.5; // A card's height, in widths.
const INDEX_WIDE = 0.38; // The corner that names a card, in widths.
const INDEX_TALL = 0.68;
const THUMB = 41; // This and the widths of a hand's cards shrink with a box's `scale`.
const HAND_STEP = 0.56; // Wide enough for the index and a mark beside it.
const PILE_STEP = 0.46;

/** The widest cards, and their rows, that still show a step of each. */
function bestRows(count, box, widest, step, leastStep = 0) {
  let best;
  for (let rows = 1; rows <= Math.min(count, 5); rows++) {
    const gaps = Math.ceil(count / rows) - 1;
    const width = Math.min(
      widest,
      box.width / (1 + gaps * step),
      box.width - gaps * leastStep,
      box.height / (TALL + (rows - 1) * INDEX_TALL),
    );
    // Another row has to earn its place.
    if (rows === 1 || width > best.width * 1.15) best = { rows, width };
  }
  return best;
}

function stepWithin(room, size, count, most) {
  return count > 1 ? Math.min(most, (room - size) / (count - 1)) : 0;
}

/** About how many rows a hand needs, so that the page can share out its height first. */
export function handRows(count, { width, scale }) {
  const across = width < 600 ? Math.floor((width / scale - 52) / THUMB) + 1 : 16;
  return Math.max(1, Math.ceil(count / Math.max(1, across)));
}

export function handPlaces(count, box) {
  if (!count) return [];
  const [widest, thumb] = [(box.width < 600 ? 96 : 124) * box.scale, THUMB * box.scale];
  if (hasLargeCards()) return tiles(count, box, widest, thumb);
  const { rows, width } = bestRows(count, box, widest, HAND_STEP, thumb);
  const across = Math.ceil(count / rows);
  const step = stepWithin(box.width, width, across, width * 0.86);
  const drop = stepWithin(box.height, width * TALL, rows, width * 1.1);
  const top = (box.height - width * TALL - drop * (rows - 1)) / 2;
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / across);
    const inRow = Math.min(across, count - row * across);
    const left = (box.width - width - step * (inRow - 1)) / 2;
    return { x: left + step * (index % across), y: top + drop * row, width };
  });
}

/**
 * Places for `count` cards, bottom first, and then for `slots` cards yet to be played.
 * The top card stays large; those beneath are smaller, and wrap so that each one's index shows.
 */
export function pilePlaces(count, slots, box, widest = 136) {
  if (hasLargeCards()) return pileTiles(count, slots, box, widest);
  const width = Math.min(box.height / TALL, box.width * 0.25, widest);
  const y = (box.height - width * TALL) / 2;
  const beneath = Math.max(0, count - 1);
  const large = count - beneath + slots;
  const largeWidth = width * (1 + (large - 1) * PILE_STEP);
  const room = { width: box.width - largeWidth, height: box.height };
  const under = beneath ? inSmallRows(beneath, width, room) : { places: [], width: 0 };
  const left = (room.width - under.width) / 2;
  const above = Array.from({ length: large }, (_, index) => ({
    x: under.width + index * width * PILE_STEP,
    y,
    width,
  }));
  return [...under.places, ...above].map((place) => ({ ...place, x: place.x + left }));
}

function inSmallRows(count, topWidth, room) {
  const box = { width: room.width - 8, height: room.height };
  const { rows, width } = bestRows(count, box, topWidth * 0.62, INDEX_WIDE);
  const across = Math.ceil(count / rows);
  const step = stepWithin(box.width, width, across, width * PILE_STEP);
  const drop = stepWithin(box.height, width * TALL, rows, width * 0.8);
  const top = (box.height - width * TALL - drop * (rows - 1)) / 2;
  const places = Array.from({ length: count }, (_, index) => ({
    x: step * (index % across),
    y: top + drop * Math.floor(index / across),
    width,
  }));
  return { places, width: width + step * (across - 1) + 8 };
}

/** `scale` is under 1 on a zoomed page, whose pixels are larger. The box's font size is `--unit`. */
export function boxOf(container) {
  const scale = parseFloat(getComputedStyle(container).fontSize) / 16;
  return { width: container.clientWidth, height: container.clientHeight, scale };
}

/** Only a large card's place has a height. */
export function put(holder, { x, y, width, height }) {
  Object.assign(holder.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: height ? `${height}px` : "",
    fontSize: height ? `${indexSize({ width, height })}px` : "",
  });
}
