// Draws standings as a picture for a chat: paper on felt, as wide as a phone's screen.

const WIDTH = 1080;
const EDGE = 40; // Of the paper.
const INSET = 76; // Of what is written on it.
const NAMES_FROM = 156;
const FIGURE_WIDTH = 118;
const POINTS_WIDTH = 140;
const HEADER = 290;
const LABELS = 70;
const NOTE = 46;
const MEDALS = ["--brass", "--silver", "--bronze"];

const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const heightOf = (line) => (line.rank <= MEDALS.length ? 76 : 58) + (line.remark ? 28 : 0);

export function draw({ club, title, dates, labels, lines, notes }) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const wrapped = notes.flatMap((note) => wrap(pen, note));
  const paper = lines.reduce((sum, line) => sum + heightOf(line), LABELS + 12);
  canvas.width = WIDTH;
  canvas.height = HEADER + paper + wrapped.length * NOTE + (wrapped.length ? 64 : EDGE);

  box(pen, "--felt", 0, 0, WIDTH, canvas.height);
  pen.strokeStyle = token("--brass");
  pen.lineWidth = 2;
  pen.strokeRect(16, 16, WIDTH - 32, canvas.height - 32);
  centred(pen, club, 84, { size: 38, bold: true, colour: "--brass" });
  centred(pen, title, 160, { size: 76, bold: true, face: "--font-display", colour: "--on-felt" });
  centred(pen, dates, 236, { size: 36, colour: "--on-felt-muted" });

  box(pen, "--paper", EDGE, HEADER, WIDTH - 2 * EDGE, paper);
  figures(pen, labels, HEADER + LABELS / 2 + 4, () => ({ size: 27, faint: true }));
  let top = HEADER + LABELS;
  for (const line of lines) {
    drawLine(pen, line, top);
    top += heightOf(line);
  }
  wrapped.forEach((note, index) => {
    centred(pen, note, top + 54 + index * NOTE, { size: 34, colour: "--on-felt" });
  });
  return canvas;
}

function drawLine(pen, line, top) {
  const medal = MEDALS[line.rank - 1];
  const middle = top + heightOf(line) / 2 + 2;
  const size = medal ? 44 : 38;
  box(pen, "--brass", INSET - 12, top, WIDTH - 2 * (INSET - 12), 1);
  if (medal) {
    pen.fillStyle = token(medal);
    pen.beginPath();
    pen.arc(INSET + 28, middle - 2, 28, 0, 2 * Math.PI);
    pen.fill();
  }
  const rank = { size: 34, bold: medal, faint: !medal, align: "center", room: 60 };
  write(pen, String(line.rank), INSET + 28, middle, rank);
  const taken = POINTS_WIDTH + (line.figures.length - 1) * FIGURE_WIDTH;
  const room = WIDTH - INSET - NAMES_FROM - taken;
  write(pen, line.name, NAMES_FROM, middle - (line.remark ? 15 : 0), { size, bold: medal, room });
  write(pen, line.remark, NAMES_FROM, middle + 24, { size: 26, faint: true, room });
  figures(pen, line.figures, middle, (first) =>
    first ? { size, bold: true } : { size: 34, faint: true },
  );
}

function figures(pen, texts, y, styleOf) {
  texts.forEach((text, index) => {
    const x = WIDTH - INSET - (texts.length - 1 - index) * FIGURE_WIDTH;
    const room = (index ? FIGURE_WIDTH : POINTS_WIDTH) - 14;
    write(pen, text, x, y, { ...styleOf(index === 0), align: "right", room });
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
