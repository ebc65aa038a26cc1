// For text_fit.py: describes each piece of text that does not fit. Scrolling to it is allowed.
(screenWidth) => {
  const SLACK = 2; // Pixels.
  const FEWEST_LETTERS_A_LINE = 4;
  const root = document.querySelector("dialog[open], .side.open") ?? document.body;
  const found = new Set();
  const lines = [];

  function note(what, node) {
    const { localName, className } = node.parentElement;
    found.add(`“${node.data.trim().slice(0, 30)}” (${localName}.${className}) ${what}`);
  }

  function* around(node) {
    for (let each = node.parentElement; each !== document.body; each = each.parentElement) {
      yield [each, getComputedStyle(each)];
    }
  }

  function isShown(node) {
    const visible = node.parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const isDrawing = node.parentElement.closest("svg, .skip-link");
    const isForEarsOnly = ([, style]) => style.clipPath === "inset(50%)" || style.clip !== "auto";
    return visible && !isDrawing && ![...around(node)].some(isForEarsOnly);
  }

  /** Checks a line against each box around it, and keeps the part of it that is in sight. */
  function follow(node, rect) {
    // A line's box is taller than its letters.
    const line = { node, left: rect.left, right: rect.right, top: rect.top + rect.height / 4, bottom: rect.bottom - rect.height / 4 };
    for (const [element, style] of around(node)) {
      if (["inline", "contents"].includes(style.display)) continue;
      const box = element.getBoundingClientRect();
      const across = line.left < box.left - SLACK || line.right > box.right + SLACK;
      const down = line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;
      const hides = (overflow) => ["hidden", "clip"].includes(overflow);
      // Only a table may have a box of its own that scrolls sideways.
      const scrolls = style.overflowX === "auto" && element.scrollWidth > element.clientWidth + SLACK;
      if (across && scrolls && !element.querySelector(":scope > table:last-of-type, :scope > [data-live] > table")) note("needs scrolling sideways", node);
      // A name may end in an ellipsis, and so may the club's.
      const mayBeCut = element.matches("[data-whole], .brand .truncate");
      if (((across && hides(style.overflowX)) || (down && hides(style.overflowY))) && !mayBeCut) note("is cut off", node);
      const isDrawn = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderRightStyle !== "none";
      if (style.overflow === "visible" && isDrawn && (across || down)) note("leaves its box", node);
      if (style.overflowX !== "visible") [line.left, line.right] = [Math.max(line.left, box.left), Math.min(line.right, box.right)];
      if (style.overflowY !== "visible") [line.top, line.bottom] = [Math.max(line.top, box.top), Math.min(line.bottom, box.bottom)];
      // What floats over the page is meant to cover it.
      if (["fixed", "sticky"].includes(style.position) || element.matches(".invitation")) line.layer ??= element;
    }
    if (line.right <= line.left || line.bottom <= line.top) return;
    if (line.left < -SLACK || line.right > screenWidth + SLACK) note("is off the screen", node);
    lines.push(line);
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (!node.data.trim() || !isShown(node)) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const rects = [...range.getClientRects()].filter((rect) => rect.width);
    const words = node.data.trim().split(/\s+/);
    const isBroken = rects.length > words.length;
    if (isBroken && rects.length > 2 && words.join("").length / rects.length < FEWEST_LETTERS_A_LINE) note("is squeezed", node);
    const button = node.parentElement.closest(".button");
    if (isBroken && button?.offsetWidth < screenWidth / 2 && !/-/.test(node.data)) note("is broken in a word", node);
    for (const rect of rects) follow(node, rect);
  }

  for (const field of root.querySelectorAll("input:not([type=checkbox], [type=radio]), select")) {
    const { width } = field.getBoundingClientRect();
    if (width && width < 1.2 * parseFloat(getComputedStyle(field).fontSize)) found.add(`The field ${field.name} is squeezed`);
  }

  lines.sort((one, other) => one.top - other.top);
  lines.forEach((one, index) => {
    for (const other of lines.slice(index + 1)) {
      if (other.top >= one.bottom - SLACK) break;
      const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      if (shared > SLACK && one.layer === other.layer && one.node !== other.node) note(`overlaps “${other.node.data.trim().slice(0, 30)}”`, one.node);
    }
  });
  return [...found];
};
