// The page that stays open: it shows each match that it is sent to, and its address follows.

import { showMatch } from "../game/live/page.js";
import { element } from "../game/table/dom.js";
import { send } from "../runtime/forms.js";
import { changeAddress, load, repoint } from "../runtime/regions.js";
import { socket } from "../runtime/socket.js";
import "./signed_out.js";

const room = document.querySelector(".room");
const refusals = document.getElementById("refusals");
const where = document.getElementById("where");
const regions = () => document.querySelectorAll("#personal-bar, .room [data-live]");
let unfetched = null;
let announcement = null;

if (room.dataset.match) showMatch(Number(room.dataset.match));

document.addEventListener("live:go", (event) => {
  const match = Number(/^\/matches\/(\d+)\/$/.exec(event.detail)?.[1]);
  if (!match) return;
  event.preventDefault();
  if (match !== socket.match) turnTo(match, event.detail);
});

function turnTo(match, address) {
  history.replaceState(null, "", location.pathname); // Back leads to the replay.
  // The waiting page's own address would only lead here again, and so trap the Back button.
  changeAddress(address, socket.match ? "pushState" : "replaceState");
  const passing = "#waiting, .site-bar, .desk, .site-footer, .page > .notice, .return-bar";
  for (const each of document.querySelectorAll(passing)) each.remove();
  for (const each of room.querySelectorAll("[data-live]")) each.replaceChildren();
  putInvitationAside();
  document.body.classList.add("full-bleed", "at-table");
  room.hidden = false;
  showMatch(match, { afresh: true });
  unfetched = `${address}table/`;
  // Notices for the whole room still show. All else was about the last match.
  repoint(regions(), unfetched, (region, topic) => !room.contains(region) && !topic.includes(":"));
}

// It must not lie open over the new cards. It comes back if this match leaves the player free.
function putInvitationAside() {
  const invitation = document.getElementById("invitation");
  if (!invitation?.childElementCount) return;
  invitation.replaceChildren();
  load(invitation.dataset.src);
}

export function noteAnnouncement(frame) {
  announcement = frame;
}

// A match that came with its heading costs no request until it has a result for this page.
socket.onFrame((frame) => {
  if (frame.type === "next") noteAnnouncement(frame);
  if (!unfetched || frame.type !== "state" || frame.match !== socket.match) return;
  const heading = announcement?.match === frame.match && announcement.heading;
  if (!heading || frame.status !== "live" || frame.places[frame.seat]) {
    load(unfetched);
    unfetched = null;
  } else if (!where.hasChildNodes()) {
    const [place, detail] = heading;
    where.append(element("span", "truncate", place), " ", element("small", "truncate", detail));
  }
});

// Between deals, this mark makes a spectator's reload bring the table back, and not the replay.
socket.onFrame(({ type, match, seat, status }) => {
  if (type === "state" && match === socket.match && seat === null && status !== "live") {
    history.replaceState(null, "", "?follow");
  }
});

// A button that only asks for the next match must not take the page away.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !submitter?.matches(".result [data-stay]")) return;
  event.preventDefault();
  refusals.replaceChildren();
  if (await send(form, submitter)) load(refusals.dataset.src);
  else refusals.append(element("p", "notice error", gettext("That did not work. Try again.")));
});
