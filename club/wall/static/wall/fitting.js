// Makes each scene as large as the screen allows, however many people are in it.

import { fitNames } from "../runtime/short_names.js";

export function fillScreen() {
  document.querySelectorAll(".wall-grid").forEach(fitGrid);
  document.querySelectorAll(".wall-prizes").forEach(fitPodium);
  fitNames();
}

/** Chooses the columns that give the largest text. The stylesheet says what a cell needs, in em. */
function fitGrid(grid) {
  const style = getComputedStyle(grid);
  const [wide, tall] = ["--wide", "--tall"].map((name) => Number(style.getPropertyValue(name)));
  const cells = Number(grid.dataset.cells);
  let best = { em: -1 };
  for (let rows = Math.max(1, cells); rows > 0; rows--) {
    const columns = Math.max(1, Math.ceil(cells / rows));
    const em = Math.min(grid.clientWidth / columns / wide, grid.clientHeight / rows / tall);
    if (em >= best.em) best = { em, columns, rows };
  }
  grid.style.setProperty("--columns", best.columns);
  grid.style.setProperty("--rows", best.rows);
  grid.style.setProperty("--em", `${best.em}px`);
}

/** Any number of players may share a step, so the size is found by trying. The steps take the rest. */
function fitPodium(scene) {
  const honours = scene.firstElementChild;
  const room = scene.clientHeight * 0.92;
  scene.style.removeProperty("--spare");
  for (let em = scene.clientWidth / 24; em > 4; em *= 0.95) {
    scene.style.setProperty("--em", `${em}px`);
    if (honours.offsetHeight <= room && !isTooWide(honours)) break;
  }
  const spare = Math.max(0, room - honours.offsetHeight) * 0.8;
  scene.style.setProperty("--spare", `${spare}px`);
}

const isTooWide = (honours) =>
  [...honours.querySelectorAll(".night-podium, .name")].some((part) => part.scrollWidth > part.clientWidth);
