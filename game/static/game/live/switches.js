// The menu's switches, which each device remembers.

/** Sets a checkbox as it was left. `key` stores whether it differs from how the page has it. */
export function remember(box, key) {
  const changed = stored((storage) => storage.getItem(key)) === "true";
  box.checked = box.defaultChecked !== changed;
  box.addEventListener("change", () => {
    stored((storage) => storage.setItem(key, box.checked !== box.defaultChecked));
  });
}

// A browser that blocks storage throws; the switches then last as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
