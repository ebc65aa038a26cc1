// A page whose member expects a match fetches the table beforehand, and turns into it when the
// match comes. So a hall of phones asks the server for nothing at that moment, and opens no socket.

import { go, repoint } from "../runtime/regions.js";
import { socket } from "../runtime/socket.js";

const STYLES = "link[rel=stylesheet]";
const FILES = "link[href], script[src], use[href]";

let wanted = "";
let table = null;
let announcement = null;
let turning = false;

export async function fetchTable(address) {
  if (address === wanted) return;
  wanted = address;
  try {
    const page = new DOMParser().parseFromString(await textAt(address), "text/html");
    const files = [...page.querySelectorAll(FILES)].map((each) => each.getAttribute("href") ?? each.src);
    await Promise.all([...new Set(files.map((file) => file.split("#")[0]))].map(textAt));
    table = page;
  } catch {
    wanted = ""; // Meanwhile a match loads its page as usual.
  }
}

async function textAt(address) {
  const answer = await fetch(address, { priority: "low" });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

socket.onFrame((frame) => frame.type === "next" && (announcement = frame));

document.addEventListener("live:go", async function turn(event) {
  if (!table || !/^\/matches\/\d+\/$/.test(event.detail)) return;
  event.preventDefault();
  if (turning) return;
  turning = true;
  try {
    await becomeTable(event.detail);
  } catch {
    return location.assign(event.detail);
  }
  document.removeEventListener("live:go", turn);
  go(event.detail);
});

async function becomeTable(address) {
  const isForTheWholeRoom = (region, topic) => region.id === "personal-bar" && !topic.includes(":");
  repoint(document.querySelectorAll("[data-live]"), `${address}table/`, isForTheWholeRoom);
  const before = document.querySelectorAll(STYLES);
  await Promise.all([...table.querySelectorAll(STYLES)].map((link) => addStyle(link.href)));
  for (const link of before) link.remove();

  table.querySelector(".connection").replaceWith(document.querySelector(".connection"));
  table.querySelector(".bar").append(document.querySelector("[name=csrfmiddlewaretoken]"));
  document.head.append(...table.querySelectorAll("script[type='application/json']"));
  document.getElementById("main").replaceChildren(...table.getElementById("main").children);
  document.body.className = "";
  history.pushState(null, "", address);
  scrollTo(0, 0);
  (await import("./table_page.js")).noteAnnouncement(announcement);
}

function addStyle(href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}
