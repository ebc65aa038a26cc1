// Plain HTTP has no clipboard API and no Web Share, so this page does without both.

import { draw } from "./picture.js";

const element = (id) => document.getElementById(id);

// An <img> and not the canvas, because only that can be held to share it or add it to Photos.
const canvas = draw(JSON.parse(element("picture-data").textContent));
element("picture").src = canvas.toDataURL();
canvas.toBlob((blob) => (element("save-picture").href = URL.createObjectURL(blob)));

element("copy").addEventListener("click", () => {
  const text = element("as-text");
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  const { done, failed } = element("copied").dataset;
  element("copied").textContent = document.execCommand("copy") ? done : failed;
});
