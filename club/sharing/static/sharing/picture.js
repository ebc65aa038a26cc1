// Draws standings as a picture for a chat: paper on felt, as wide as a phone's screen.

const WIDTH = 1080;
const EDGE = 40; // Of the paper.
const INSET = 76; // Of what is written on it.
const NAMES_FROM = 156;
const FIGURE_WIDTH = 118;
const POINTS_WIDTH = 140;
const HEADER = 290;
const WARNING = 70;
const LABELS = 70;
const NOTE = 46;
const MEDALS = ["--brass", "--silver", "--bronze"];

const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const heightOf = (row) => (row.rank <= MEDALS.length ? 76 : 58) + (row.remark ? 28 : 0);

export function draw({ club, title, dates, warning, labels, rows, notes }) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const wrapped = notes.flatMap((note) => wrap(pen, note));
  const paper = rows.reduce((sum, row) => sum + heightOf(row), LABELS + 12);
  canvas.width = WIDTH;
  const header = HEADER + (warning ? WARNING : 0);
  canvas.height = header + paper + wrapped.length * NOTE + (wrapped.length ? 64 : EDGE);

  box(pen, "--felt", 0, 0, WIDTH, canvas.height);
  pen.strokeStyle = token("--brass");
  pen.lineWidth = 2;
  pen.strokeRect(16, 16, WIDTH - 32, canvas.height - 32);
  centred(pen, club, 84, { size: 38, bold: true, colour: "--brass" });
  centred(pen, title, 160, { size: 76, bold: true, face: "--font-display", colour: "--on-felt" });
  centred(pen, dates, 236, { size: 36, colour: "--on-felt-muted" });
  if (warning) {
    box(pen, "--brass", EDGE, HEADER, WIDTH - 2 * EDGE, WARNING);
    centred(pen, warning, HEADER + WARNING / 2 + 2, { size: 38, bold: true });
  }

  box(pen, "--paper", EDGE, header, WIDTH - 2 * EDGE, paper);
  figures(pen, labels, header + LABELS / 2 + 4, () => ({ size: 27, faint: true }));
  let top = header + LABELS;
  for (const row of rows) {
    drawRow(pen, row, top);
    top += heightOf(row);
  }
  wrapped.forEach((note, index) => {
    centred(pen, note, top + 54 + index * NOTE, { size: 34, colour: "--on-felt" });
  });
  return canvas;
}

function drawRow(pen, row, top) {
  const medal = MEDALS[row.rank - 1];
  const middle = top + heightOf(row) / 2 + 2;
  const size = medal ? 44 : 38;
  box(pen, "--brass", INSET - 12, top, WIDTH - 2 * (INSET - 12), 1);
  if (medal) {
    pen.fillStyle = token(medal);
    pen.beginPath();
    pen.arc(INSET + 28, middle - 2, 28, 0, 2 * Math.PI);
    pen.fill();
  }
  const rank = { size: 34, bold: medal, faint: !medal, align: "center", room: 60 };
  write(pen, String(row.rank), INSET + 28, middle, rank);
  const taken = POINTS_WIDTH + (row.figures.length - 1) * FIGURE_WIDTH;
  const room = WIDTH - INSET - NAMES_FROM - taken;
  write(pen, row.name, NAMES_FROM, middle - (row.remark ? 15 : 0), { size, bold: medal, room });
  write(pen, row.remark, NAMES_FROM, middle + 24, { size: 26, faint: true, room });
  figures(pen, row.figures, middle, (index) =>
    index === row.bold ? { size, bold: true } : { size: 34, faint: true },
  );
}

function figures(pen, texts, y, styleOf) {
  texts.forEach((text, index) => {
    const x = WIDTH - INSET - (texts.length - 1 - index) * FIGURE_WIDTH;
    const room = (index ? FIGURE_WIDTH : POINTS_WIDTH) - 14;
    write(pen, text, x, y, { ...styleOf(index), align: "right", room });
  });
}

function centred(pen, text, y, style) {
  write(pen, text, WIDTH / 2, y, { ...style, align: "center", room: WIDTH - 2 * INSET });
}

/** Text that is too long is never cut: it gets smaller, and past a point narrower. */
function write(pen, text, x, y, { room, colour = "--ink", align = "left", faint, ...font }) {
  pen.font = fontOf(font);
  const scale = Math.max(0.7, Math.min(1, room / pen.measureText(text).width));
  pen.font = fontOf({ ...font, size: Math.floor(font.size * scale) });
  Object.assign(pen, { fillStyle: token(colour), textAlign: align, textBaseline: "middle" });
  pen.globalAlpha = faint ? 0.7 : 1;
  pen.fillText(text, x, y, room);
  pen.globalAlpha = 1;
}

function fontOf({ size, bold, face = "--font-text" }) {
  return `${bold ? 700 : 400} ${size}px ${token(face)}`;
}

function wrap(pen, note) {
  pen.font = fontOf({ size: 34 });
  const rows = [];
  for (const word of note.split(" ")) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length && pen.measureText(longer).width <= WIDTH - 2 * INSET) rows.splice(-1, 1, longer);
    else rows.push(word);
  }
  return rows;
}

function box(pen, colour, ...rectangle) {
  pen.fillStyle = token(colour);
  pen.fillRect(...rectangle);
}
