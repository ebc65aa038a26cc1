// What opens over the table: the moves on a small screen, the phrases, the menu, resigning.

export function setUpSheets({ say, giveUp }) {
  const side = document.querySelector(".side");
  const opener = document.querySelector(".open-moves");

  function showMoves(open) {
    side.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", open);
    (open ? side.querySelector(".close-moves") : opener).focus();
  }

  opener.addEventListener("click", () => showMoves(!side.matches(".open")));
  side.querySelector(".close-moves").addEventListener("click", () => showMoves(false));
  side.addEventListener("keydown", (event) => event.key === "Escape" && showMoves(false));

  document.addEventListener("click", ({ target }) => {
    const { opens, phrase, resign } = target.closest("button")?.dataset ?? {};
    if (opens || phrase || resign || isBackdrop(target)) target.closest("dialog")?.close();
    if (opens) document.getElementById(opens).showModal();
    if (phrase) say(phrase);
    if (resign) giveUp();
  });
}

// A sheet's content fills it, so only a tap outside lands on the dialog itself.
const isBackdrop = (target) => target.matches("dialog.sheet");

export function phraseText(phrase) {
  return document.querySelector(`[data-phrase="${CSS.escape(phrase)}"]`)?.textContent;
}
