// What the wall does with nobody touching it: tell the time and turn pages.

import { refresh } from "../runtime/regions.js";

const SECONDS_A_SCREENFUL = 8;

function showTime() {
  const timeZone = document.getElementById("wall-heading").dataset.zone;
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone };
  document.querySelector(".wall-time").textContent = new Date().toLocaleTimeString("en-GB", style);
}

// The server's clock picks the page of matches, so the wall only has to keep asking.
function askForPage() {
  if (document.getElementById("wall-matches").dataset.pages !== "1") refresh(["wall-page"]);
}

function showNextScreenful(box) {
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
  box.scrollTo({ top: atEnd ? 0 : box.scrollTop + box.clientHeight * 0.85 });
}

showTime();
setInterval(showTime, 1000);
setInterval(askForPage, 1000);
setInterval(
  () => document.querySelectorAll("[data-pages-itself]").forEach(showNextScreenful),
  SECONDS_A_SCREENFUL * 1000,
);
