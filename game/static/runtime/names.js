// Suggests members under an <input data-names>. The server searches, because a <datalist> would
// not find Šárka for "sarka".

// It stands outside every live region, so that a refresh leaves it open.
const list = document.createElement("div");
Object.assign(list, { id: "name-suggestions", className: "suggestions", hidden: true });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", gettext("Members"));
document.body.append(list);

let field = null;
let asking = null;

export async function suggest(input) {
  asking?.abort();
  asking = new AbortController();
  try {
    const address = `/names.json?${new URLSearchParams({ q: input.value })}`;
    const { names } = await (await fetch(address, { signal: asking.signal })).json();
    if (document.activeElement !== input) return;
    field = input;
    show(names.length === 1 && names[0] === input.value ? [] : names);
  } catch {
    // The name can still be typed in full.
  }
}

function show(names) {
  list.replaceChildren(...names.map(option));
  list.hidden = !names.length;
  field.removeAttribute("aria-activedescendant");
  place();
  list.scrollIntoView({ block: "nearest" });
}

function option(name, index) {
  const row = document.createElement("div");
  Object.assign(row, { id: `name-suggestion-${index}`, className: "name", textContent: name });
  row.setAttribute("role", "option");
  return row;
}

function place() {
  if (!field) return;
  const { left, bottom, width } = field.getBoundingClientRect();
  const top = bottom + scrollY + 4;
  Object.assign(list.style, { left: `${left + scrollX}px`, top: `${top}px`, width: `${width}px` });
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-controls", list.id);
  field.setAttribute("aria-expanded", !list.hidden);
}

function close() {
  asking?.abort();
  if (field) show([]);
}

function choose(row) {
  field.value = row.textContent;
  close();
  field.dispatchEvent(new Event("change", { bubbles: true }));
  if (field.form.matches("[role=search]")) field.form.querySelector("button").click();
}

// Otherwise the field would lose the focus, and the list would close before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target !== list && choose(target));
document.addEventListener("focusout", close);
document.addEventListener("live:updated", place);
addEventListener("resize", place);

document.addEventListener("keydown", (event) => {
  if (event.target !== field || list.hidden) return;
  const rows = [...list.children];
  const marked = list.querySelector("[aria-selected=true]");
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const next =
      event.key === "ArrowDown"
        ? (marked?.nextSibling ?? rows[0])
        : (marked?.previousSibling ?? rows.at(-1));
    for (const row of rows) row.setAttribute("aria-selected", row === next);
    field.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && marked) choose(marked);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});
