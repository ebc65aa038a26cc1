// Live regions: <div id="…" data-live="topic topic"> is fetched again when a topic changes,
// from its data-src or else from the page's own address.

import { morph } from "./morph.js";

const RETRY_AFTER = 2000;
const GIVE_UP_AFTER = 15000;

const fetching = new Set();
const wantedAgain = new Set();
let leaving = false;
let sentAt = -Infinity;

const regions = () => [...document.querySelectorAll("[data-live]")];
const topicsOf = (region) => region.dataset.live.trim().split(/\s+/);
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

export function followedTopics() {
  return [...new Set(regions().flatMap(topicsOf))];
}

export function refresh(topics) {
  const stale = regions().filter((region) => topicsOf(region).some((t) => topics.includes(t)));
  new Set(stale.map(sourceOf)).forEach(load);
}

/** The server sends a page elsewhere by rendering a link with data-go. */
export function goWhereSent() {
  const link = document.querySelector("a[data-go]");
  if (link && link.pathname !== location.pathname) go(link.href);
}

function go(address) {
  // Asking again would restart a slow navigation, which then might never arrive.
  if (leaving || performance.now() - sentAt < GIVE_UP_AFTER) {
    setTimeout(goWhereSent, RETRY_AFTER);
    return;
  }
  sentAt = performance.now();
  location.assign(address);
}

async function load(source) {
  if (fetching.has(source)) {
    wantedAgain.add(source);
    return;
  }
  fetching.add(source);
  try {
    await update(source);
  } catch {
    wantedAgain.add(source);
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
  fetching.delete(source);
  if (wantedAgain.delete(source)) load(source);
}

async function update(source) {
  const response = await fetch(source, {
    headers: { "X-Live-Region": "1" },
    signal: AbortSignal.timeout?.(GIVE_UP_AFTER),
  });
  if (response.redirected) return go(response.url);
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of regions().filter((each) => sourceOf(each) === source)) {
    const replacement = fresh.getElementById(region.id);
    if (replacement) morph(region, replacement);
  }
  document.dispatchEvent(new Event("live:updated"));
  goWhereSent();
}
