document.querySelector("[data-ticks-all]")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=player]")) box.checked = target.checked;
});
