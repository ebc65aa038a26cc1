// Calls a player whose turn it is: a sound, a vibration and the tab's title. Each can be muted.

import { remember } from "./switches.js";

const TURN = { notes: [660, 880], buzz: [90] };
const HURRY = { notes: [880, 880, 880], buzz: [60, 60, 60] };
const END = { notes: [523, 659, 784, 1047], buzz: [160] };

const switches = Object.fromEntries(
  [...document.querySelectorAll("[data-alert]")].map((box) => [box.dataset.alert, box]),
);
const soundHint = document.querySelector(".sound-hint");
let title = document.title;
let audio = null;
let inGame = false;
let onTurn = false;

for (const [name, box] of Object.entries(switches)) {
  remember(box, `mute-${name}`);
  box.addEventListener("change", () => {
    showTitle();
    wakeAudio();
  });
}
const isPhone = matchMedia("(pointer: coarse)").matches && Math.min(screen.width, screen.height) < 600;
// A laptop's browser has `vibrate` and no motor, and a phone shows no tab's title.
const works = {
  sound: window.AudioContext,
  vibration: navigator.vibrate && matchMedia("(pointer: coarse)").matches,
  title: !isPhone,
};
for (const [name, box] of Object.entries(switches)) box.closest("label").hidden = !works[name];

// Safari lets a page make sounds only if it wakes the audio during a tap on that same page. It
// sends no click for a tap on the felt, and puts the audio to sleep again when the phone locks.
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, wakeAudio);
document.addEventListener("visibilitychange", () => document.hidden || (audio && wakeAudio()));

/** `playing`: this page holds a seat that is still in the game. */
export function setTurn(mine, playing) {
  if (mine && !onTurn) call(TURN);
  onTurn = mine;
  inGame = playing;
  showTitle();
  if (playing && !audio) wakeAudio();
  showSoundHint();
}

/** For a match that has just come. The club's name stays. */
export function setTitle(name) {
  title = title.replace(/^.*? · /, () => `${name} · `);
  onTurn = false;
  showTitle();
}

export const callHurry = () => call(HURRY);
export const callEnd = () => call(END);

function showTitle() {
  const calling = onTurn && switches.title.checked;
  document.title = calling ? `● ${gettext("Your turn")} · ${title}` : title;
}

function call({ notes, buzz }) {
  // Before the first tap a browser refuses both, and complains.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (switches.vibration.checked) navigator.vibrate?.(buzz);
  wakeAudio();
  if (switches.sound.checked && audio) notes.forEach(chime);
}

function wakeAudio() {
  if (inGame && switches.sound.checked && works.sound) {
    // Otherwise an iPhone's silent switch mutes it.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio ??= new AudioContext();
    audio.onstatechange = showSoundHint;
    if (audio.state !== "running") audio.resume();
  }
  showSoundHint();
}

function showSoundHint() {
  soundHint.hidden = !(inGame && switches.sound.checked && audio && audio.state !== "running");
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
