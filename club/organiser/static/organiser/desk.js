// The steward's strip of requests. One that she can see keeps its place until it is answered, and
// the others move up into the places that fall free. The open sheet has places for all.

import { send } from "../runtime/forms.js";
import { load } from "../runtime/regions.js";

const PLACE_WIDTH = 18; // In em.
const SAID_FOR = { success: 3000, refusal: 10000 };
const LOOK_EVERY = 60000; // No news comes when a request grows too old.

const [desk, form, all, count, said] = ["", "-requests", "-all", "-count", "-said"].map((part) =>
  document.getElementById(`desk${part}`),
);
const list = form.querySelector("ul");
let places = [];
let saying = 0;

const isInCrowd = (request) => Number("inCrowd" in request.dataset);
const byNumber = (a, b) => isInCrowd(a) - isInCrowd(b) || a.dataset.number - b.dataset.number;

function arrange() {
  if (!desk.isConnected) return; // The page has turned into a table.
  const requests = [...list.children];
  const isOpen = requests.length > 0 && desk.classList.contains("open");
  const columns = Math.max(1, Math.floor(form.offsetWidth / parseFloat(getComputedStyle(form).fontSize) / PLACE_WIDTH));
  places = Array.from(isOpen ? places : { length: columns }, (_, place) =>
    places[place]?.isConnected ? places[place] : null,
  );
  const unplaced = requests.filter((each) => !places.includes(each));
  for (const request of isOpen ? unplaced.sort(byNumber) : unplaced.filter((each) => !isInCrowd(each))) {
    if (places.includes(null)) places[places.indexOf(null)] = request;
    else if (isOpen) places.push(request);
  }
  for (const request of requests) {
    const place = places.indexOf(request);
    request.style.display = place < 0 ? "none" : "flex";
    request.style.gridArea = `${Math.floor(place / columns) + 1} / ${(place % columns) + 1}`;
  }
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--rows", Math.ceil(places.length / columns));
  desk.classList.toggle("open", isOpen);
  desk.classList.toggle("has-more", requests.some((each) => !places.includes(each)));
  all.setAttribute("aria-expanded", isOpen);
  count.textContent = requests.length;
}

all.addEventListener("click", () => {
  desk.classList.toggle("open");
  arrange();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearTimeout(saying);
  said.replaceChildren();
  if (await send(form, event.submitter)) {
    load(form.dataset.src);
    await load(said.dataset.src);
  } else {
    const textContent = gettext("That did not work. Try again.");
    said.append(Object.assign(document.createElement("p"), { className: "notice error", textContent }));
  }
  clearTimeout(saying);
  saying = setTimeout(() => said.replaceChildren(), SAID_FOR[said.querySelector(".error") ? "refusal" : "success"]);
});

// She may be typing a slip, so a click here leaves the keyboard where it is.
desk.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("live:updated", arrange);
addEventListener("resize", arrange);
setInterval(() => desk.isConnected && load(form.dataset.src), LOOK_EVERY);
arrange();
