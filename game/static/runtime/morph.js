// Makes an element look like a fresh copy while keeping focus, typed text and open <details>.

const KEPT_ATTRIBUTES = new Set(["open", "style"]);

/** Runs `change`. If that removes the focused element, the nearest thing around it gets the focus. */
export function keepingFocus(change) {
  const around = [];
  for (let each = document.activeElement; each; each = each.parentElement) around.push(each);
  change();
  if (!around.length || around[0].isConnected) return;
  // Never a button, which a second Enter would press.
  const heir = around.find((each) => each.isConnected && each.offsetHeight);
  if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    const holdsFocus = name === "tabindex" && old === document.activeElement;
    if (!fresh.hasAttribute(name) && !KEPT_ATTRIBUTES.has(name) && !holdsFocus) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !KEPT_ATTRIBUTES.has(name)) {
      old.setAttribute(name, value);
    }
  }
  morphChildren(old, fresh);
}

// A form's action is part of its identity, so that a finger on its way down to "Sit" at one
// table never lands on the same button, now meaning another.
function keyOf(node) {
  return `${node.nodeName} ${node.getAttribute?.("id")} ${node.getAttribute?.("action")}`;
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const twin = spare.get(keyOf(child))?.shift();
    if (twin) morph(twin, child);
    return twin ?? child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  let next = old.firstChild;
  for (const child of wanted) {
    while (next && next !== child && next.nodeType === Node.TEXT_NODE) {
      // Moving an element would cost it the focus, so the white space moves instead.
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}
