// What the wall does with nobody touching it: tell the time, turn pages and fill the screen.

import { refresh, restBetweenFetches } from "../runtime/regions.js";
import { socket } from "../runtime/socket.js";
import { feature } from "./featured.js";
import { fillScreen } from "./fitting.js";

const ASK_AT_LEAST_EVERY = 30; // Seconds.

const stage = document.getElementById("wall-stage");
let seconds = 0;

function showTime() {
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: stage.dataset.zone };
  document.querySelector(".wall-time").textContent = new Date().toLocaleTimeString("en-GB", style);
}

// The server's clock picks the page and ends a scene, so the wall only has to keep asking.
function tick() {
  showTime();
  if (++seconds % ASK_AT_LEAST_EVERY === 0 || "timed" in stage.dataset) refresh(["wall"]);
}

function show() {
  // Not left to :has(), which would be checked again for every card that moves.
  const { classList } = stage.parentElement;
  classList.toggle("arriving", stage.dataset.scene === "arriving");
  classList.toggle("with-leaders", stage.dataset.with.includes("leaders"));
  feature(Number(stage.dataset.match) || null);
  fillScreen();
}

socket.onlyWatches = true;
// As deals end, it would otherwise cost the server as much as all the phones' results together.
restBetweenFetches(1000);
showTime();
show();
setInterval(tick, 1000);
document.addEventListener("live:updated", show);
addEventListener("resize", fillScreen);
