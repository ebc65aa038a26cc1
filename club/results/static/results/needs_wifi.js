// A form with data-offline is sent only if the laptop answers, or the browser would leave the page
// for an error, and with it all that was typed.

const PATIENCE = 4000;

let reached = null;

addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    if (!form.dataset.offline || form === reached) return;
    event.preventDefault();
    event.stopPropagation();
    const giveUp = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const answer = await Promise.race([fetch("/healthz").catch(() => {}), giveUp]);
    form.querySelector(".offline")?.remove();
    if (!answer?.ok) return form.append(notice(form.dataset.offline));
    reached = form;
    (submitter ?? form.querySelector(".primary")).click();
    reached = null;
  },
  { capture: true },
);

function notice(text) {
  const paragraph = document.createElement("p");
  Object.assign(paragraph, { className: "notice error offline", textContent: text });
  paragraph.setAttribute("role", "alert");
  return paragraph;
}
