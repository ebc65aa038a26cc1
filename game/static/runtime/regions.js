// Live regions: <div id="…" data-live="topic topic"> is fetched again when a topic changes,
// from its data-src or else from the page's own address.

import { isSending, whileSending } from "./forms.js";
import { keepingFocus, morph } from "./morph.js";
import { socket } from "./socket.js";

const RETRY_AFTER = 2000;
const GIVE_UP_AFTER = 15000;

const fetching = new Set();
const wantedAgain = new Set();
const meta = (name) => document.querySelector(`meta[name=${name}]`).content;
let knownUntil = Number(meta("rendered-at"));
let leaving = false;
let sentAt = -Infinity;
let goingLater = 0;
let rest = 0;
let shownPath = location.pathname;

const regions = () => [...document.querySelectorAll("[data-live]")];
const topicsOf = (region) => region.dataset.live.match(/\S+/g) ?? [];
const sourceOf = (region) => region.dataset.src ?? location.pathname + location.search;

// A click on a link or button must not be overtaken by a refresh that redirects. An iPhone sends
// no beforeunload.
function noteLeaving(event) {
  if (event.defaultPrevented) return;
  leaving = true;
  setTimeout(() => (leaving = false), RETRY_AFTER);
}
addEventListener("beforeunload", noteLeaving);
addEventListener("submit", (event) => event.target.method !== "dialog" && noteLeaving(event));
addEventListener("click", (event) => event.target.closest("a[href]") && noteLeaving(event));

socket.onState((state) => {
  if (state === "open") follow(knownUntil);
  // After a gap, anything may have changed.
  if (state === "lost") knownUntil = 0;
});
socket.onFrame((frame) => frame.type === "changed" && refresh(frame.topics));
addEventListener("DOMContentLoaded", goWhereSent);

/** A topic that is new to the socket is told at once if it has changed after `since`. */
function follow(since) {
  const topics = [...new Set(regions().flatMap(topicsOf))];
  socket.send({ type: "follow", topics, since, release: meta("release") });
}

export function refresh(topics) {
  const stale = regions().filter((region) => topicsOf(region).some((t) => topics.includes(t)));
  if (!isOnItsWay()) new Set(stale.map(sourceOf)).forEach(load);
}

/** Gives each region another source, and until that is fetched only the topics that `keeps`. */
export function repoint(some, source, keeps) {
  for (const region of some) {
    const live = topicsOf(region).filter((topic) => keeps(region, topic));
    Object.assign(region.dataset, { live: live.join(" "), src: source });
  }
  follow(knownUntil);
}

/** Gives the page the address of what it shows now. `how` is "pushState" or "replaceState". */
export function changeAddress(address, how) {
  history[how](null, "", address);
  shownPath = location.pathname;
}

// Between addresses that one page once had, Back and Forward load nothing, even after a reload.
addEventListener("popstate", () => location.pathname === shownPath || location.reload());

/** The server sends a page elsewhere by rendering a link with data-go. */
function goWhereSent() {
  const link = document.querySelector("a[data-go]");
  if (link && link.pathname !== location.pathname) go(link.pathname);
}

const isOnItsWay = () => performance.now() - sentAt < GIVE_UP_AFTER;

/** Leads to an address. A page that can show it without loading cancels the `live:go` event. */
export function go(address) {
  clearTimeout(goingLater);
  const event = new CustomEvent("live:go", { detail: address, cancelable: true });
  if (!document.dispatchEvent(event)) return;
  // Asking again would restart a slow navigation, which then might never arrive.
  if (!leaving && !isSending() && !isOnItsWay()) {
    sentAt = performance.now();
    location.assign(address);
  }
  goingLater = setTimeout(() => go(address), RETRY_AFTER);
}

/** For a page that follows a whole room: after each answer, it leaves that source alone this long. */
export function restBetweenFetches(milliseconds) {
  rest = milliseconds;
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function load(source) {
  if (fetching.has(source)) {
    wantedAgain.add(source);
    return;
  }
  fetching.add(source);
  try {
    await update(source);
    if (rest) await pause(rest);
  } catch {
    wantedAgain.add(source);
    await pause(RETRY_AFTER);
  }
  fetching.delete(source);
  if (wantedAgain.delete(source)) load(source);
}

// The page holds still while a form is sent, or a second tap might land on another button.
async function update(source) {
  await whileSending();
  const response = await fetch(source, {
    headers: { "X-Live-Region": "1" },
    signal: AbortSignal.timeout?.(GIVE_UP_AFTER),
  });
  const text = await response.text();
  await whileSending();
  if (!regions().some((each) => sourceOf(each) === source)) return;
  if (response.redirected) return go(response.url.slice(location.origin.length));
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const region of regions().filter((each) => sourceOf(each) === source)) {
    const replacement = fresh.getElementById(region.id);
    if (replacement) keepingFocus(() => morph(region, replacement));
    // It may hold a name that has been changed or erased.
    if (replacement && !region.dataset.src) document.title = fresh.title;
  }
  follow(Number(response.headers.get("X-Rendered-At") ?? knownUntil));
  document.dispatchEvent(new Event("live:updated"));
  goWhereSent();
}
