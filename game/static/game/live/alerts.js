// Calls a player whose turn it is: a sound, a vibration and the tab's title. Each can be muted.

const TITLE = document.title;
const TURN = { notes: [660, 880], buzz: [90] };
const HURRY = { notes: [880, 880, 880], buzz: [60, 60, 60] };
const END = { notes: [523, 659, 784, 1047], buzz: [160] };

const switches = Object.fromEntries(
  [...document.querySelectorAll("[data-alert]")].map((box) => [box.dataset.alert, box]),
);
let audio = null;
let onTurn = false;

for (const [name, box] of Object.entries(switches)) {
  box.checked = stored((storage) => storage.getItem(`mute-${name}`)) !== "true";
  box.addEventListener("change", () => {
    stored((storage) => storage.setItem(`mute-${name}`, !box.checked));
    showTitle();
  });
}
switches.vibration.closest("label").hidden = !navigator.vibrate;

// Safari lets a page make sounds only if it wakes the audio during a tap.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeAudio);

export function setTurn(mine) {
  if (mine && !onTurn) call(TURN);
  onTurn = mine;
  showTitle();
}

export const callHurry = () => call(HURRY);
export const callEnd = () => call(END);

function showTitle() {
  const calling = onTurn && switches.title.checked;
  document.title = calling ? `● ${gettext("Your turn")} · ${TITLE}` : TITLE;
}

function call({ notes, buzz }) {
  // Before the first tap a browser refuses both, and complains.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (switches.vibration.checked) navigator.vibrate?.(buzz);
  wakeAudio();
  if (switches.sound.checked && audio) notes.forEach(chime);
}

function wakeAudio() {
  if (!switches.sound.checked || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime(pitch, index) {
  const at = audio.currentTime + index * 0.11;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.18, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + 0.35);
}

// A browser that blocks storage throws; the switches then last as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
