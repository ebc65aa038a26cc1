// A finished review: the chart of chances, and the moves that cost most.

import { fitNames } from "../../runtime/short_names.js";
import { element, setText, svgElement } from "../table/dom.js";
import { postJson } from "../table/requests.js";
import { adviceFor, costText, fill, notation, percent, playerName, showName } from "../table/words.js";

const WIDTH = 300;
const HEIGHT = 130;
const MARGIN = 7;

/** `isWanted`: the reader came for their costliest move, so the replay turns to it. */
export function drawFindings(root, review, replay, isWanted) {
  if (!root.hidden) return;
  root.hidden = false;
  drawChart(root.querySelector(".chart"), review, replay);
  drawLegend(root.querySelector(".legend"), review, replay);
  const mistakes = [...review.mistakes].sort((one, other) => one.index - other.index);
  const own = ownCostliest(mistakes, root.dataset.readerSeat);
  const others = mistakes.filter((each) => each !== own);
  root.querySelector(".mistakes").append(...others.map((each) => mistakeCard("li", each, replay)));
  const more = root.querySelector(".other-mistakes");
  const title = own ? gettext("Other marked moves (%(count)s)") : gettext("Marked moves (%(count)s)");
  setText(more.querySelector("summary"), fill(title, { count: others.length }));
  more.hidden = !others.length;
  more.open = !own || others.some(({ index }) => index === replay.at);
  if (own) root.querySelector(".own-mistake").append(mistakeCard("div", own, replay, true));
  root.querySelector(".own-mistake").hidden = !own;
  root.querySelector(".no-own-mistake").hidden = own || !others.length || !root.dataset.readerSeat;
  for (const { index } of mistakes) {
    const mark = element("span", "badge danger", gettext("mistake"));
    replay.rowOf(index).querySelector(".move-what").append(mark);
  }
  if (own && isWanted && replay.at === replay.length) replay.show(own.index);
  replay.dispatchEvent(new Event("moved"));
  fitNames();
}

function drawChart(holder, { chances, mistakes }, replay) {
  const x = (position) => MARGIN + (position / replay.length) * (WIDTH - 2 * MARGIN);
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const lines = replay.players.map((_, seat) => {
    const points = chances.map((row, position) => `${x(position)},${y(row[seat])}`).join(" ");
    return svgElement("polyline", { class: `line line-${seat}`, points });
  });
  const marks = mistakes.map(({ index, seat }) =>
    svgElement("circle", { class: `mark line-${seat}`, cx: x(index), cy: y(chances[index][seat]), r: 4.5 }),
  );
  const middle = svgElement("path", { class: "rule", d: `M0 ${y(0.5)}H${WIDTH}` });
  const cursor = svgElement("path", { class: "cursor" });
  const label = gettext("Each player’s estimated chances, move by move");
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  const chart = svgElement("svg", attributes, middle, cursor, ...lines, ...marks);
  holder.append(chart);
  replay.addEventListener("moved", () => cursor.setAttribute("d", `M${x(replay.at)} 0V${HEIGHT}`));
  chart.addEventListener("click", (event) => {
    const marked = mistakes[marks.indexOf(event.target)];
    if (marked) return replay.seek(marked.index);
    const { left, width } = chart.getBoundingClientRect();
    const across = ((event.clientX - left) / width) * WIDTH - MARGIN;
    replay.seek(Math.round((across / (WIDTH - 2 * MARGIN)) * replay.length));
  });
}

function drawLegend(list, { chances }, replay) {
  replay.players.forEach((_, seat) => {
    const stroke = svgElement("path", { class: `line line-${seat}`, d: "M3 7H25" });
    const sample = svgElement("svg", { viewBox: "0 0 28 14", "aria-hidden": "true" }, stroke);
    const figure = element("b");
    const name = showName(element("span", "truncate"), replay.players, seat);
    list.append(element("li", "", sample, name, figure));
    replay.addEventListener("moved", () => setText(figure, outlook(chances[replay.at], seat)));
  });
}

/** Only two players' expected scores add up to 100%, so with more it is the expected place. */
function outlook(scores, seat) {
  if (scores.length === 2) {
    const first = Math.round(100 * scores[0]);
    return percent((seat ? 100 - first : first) / 100);
  }
  const place = scores.length - scores[seat] * (scores.length - 1);
  return place.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

function ownCostliest(mistakes, readerSeat) {
  return mistakes.filter(({ seat }) => String(seat) === readerSeat).sort((one, other) => other.cost - one.cost)[0];
}

// The better move is not named, so that the reader can still look for it.
function mistakeCard(tag, mistake, replay, leads = false) {
  const { index, seat, played, cost } = mistake;
  const title = fill(gettext("Move %(number)s: %(name)s"), {
    number: index + 1,
    name: playerName(replay.players, seat),
  });
  const again = element("a", "button small", pgettext("a marked move", "Try again"));
  again.href = `${replay.address}try/${index}/`;
  again.classList.toggle("primary", leads);
  const show = element("button", "button small quiet", gettext("Show the best move"));
  show.addEventListener("click", () => showBetter(mistake, replay, show));
  return element(
    tag,
    "mistake",
    element("b", "name", title),
    element("span", "badge danger", costText(cost)),
    notation({ move: played }),
    element("div", "cluster tight", again, show),
  );
}

// The server is asked, because a position whose answer its player has seen cannot be solved.
async function showBetter({ index, seat }, replay, button) {
  const { better } = await postJson(`${replay.address}try/${index}/answer/`).catch(() => ({}));
  setText(button, better ? gettext("Show the best move") : gettext("The server did not answer. Try again."));
  if (!better) return;
  replay.seek(index, { seat, move: better, text: adviceFor(better) });
  replay.bringIntoView();
}
