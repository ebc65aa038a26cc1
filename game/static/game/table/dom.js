// Making and changing elements. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Puts `wanted` into `parent` in order. Children that stay are not moved: they keep the focus. */
export function setChildren(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** What the server passed with `json_script`. */
export function pageData(id) {
  return JSON.parse(document.getElementById(id).textContent);
}
