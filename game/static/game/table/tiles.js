// Where large cards lie in a box: side by side, so that all of each shows. Lengths are CSS pixels.

const TALLEST = 1.5; // In widths.
const WIDEST = 1.3; // In heights.

export const hasLargeCards = () => document.documentElement.classList.contains("large-text");

/** The height of a card's rank. Its suit takes the opposite corner, and marks the other two. */
export function indexSize({ width, height }) {
  return Math.min(0.62 * Math.min(width, height), 0.54 * Math.max(width, height));
}

/** The grid with the largest index, among those whose cards are `thumb` across, if any are. */
export function tiles(count, box, widest, thumb = 0) {
  const grids = Array.from({ length: count }, (_, index) => {
    const across = count - index;
    const rows = Math.ceil(count / across);
    const most = Math.min(box.width / across, widest);
    const height = Math.min(box.height / rows, most * TALLEST);
    return { across: Math.ceil(count / rows), rows, height, width: Math.min(most, height * WIDEST) };
  });
  const reach = ({ width, height }) => Math.min(width, height, thumb);
  // Another row has to earn its place.
  const worth = (grid) => indexSize(grid) / 1.1 ** grid.rows;
  const [{ across, rows, width, height }] = grids.sort(
    (one, other) => reach(other) - reach(one) || worth(other) - worth(one),
  );
  return Array.from({ length: count }, (_, index) => ({
    x: (box.width - width * across) / 2 + width * (index % across),
    y: (box.height - height * rows) / 2 + height * Math.floor(index / across),
    width,
    height,
  }));
}

/** Places for `count` cards, bottom first, and then for `slots` cards yet to be played. */
export function pileTiles(count, slots, box, widest) {
  const beneath = Math.max(0, count - 1);
  const width = Math.min(box.height / 1.1, box.width * (beneath > 8 ? 0.13 : 0.18), widest);
  const height = Math.min(box.height, width * TALLEST);
  const large = count - beneath + slots;
  const room = { width: box.width - width * large - 4, height: box.height };
  const under = beneath ? tiles(beneath, room, width * 0.7) : [];
  const used = beneath ? room.width - 2 * under[0].x + 4 : 0;
  const left = (box.width - used - width * large) / 2;
  const above = Array.from({ length: large }, (_, index) => ({
    x: left + used + width * index,
    y: (box.height - height) / 2,
    width,
    height,
  }));
  return [...under.map((place) => ({ ...place, x: place.x - under[0].x + left })), ...above];
}
