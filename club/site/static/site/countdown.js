// Counts down from what the server last said, because a phone's own clock may be anywhere.

const heard = new WeakMap();

function tick() {
  for (const timer of document.querySelectorAll(".countdown")) {
    const { seconds, held, left: label, up } = timer.dataset;
    if (heard.get(timer)?.seconds !== seconds) heard.set(timer, { seconds, at: Date.now() });
    const passed = held === undefined ? (Date.now() - heard.get(timer).at) / 1000 : 0;
    const left = Math.max(0, Math.ceil(seconds - passed));
    const text = left ? `${label} ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : up;
    if (timer.textContent !== text) timer.textContent = text;
    timer.classList.toggle("warning", left < 60);
  }
}

tick();
setInterval(tick, 500);
document.addEventListener("live:updated", tick);
