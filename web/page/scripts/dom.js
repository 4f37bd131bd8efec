// Making and finding elements. Text is only ever set as text, so nothing from a file is markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} classes
 * @param {() => void} act
 * @param {(Node | string)[]} children
 */
export function button(classes, act, ...children) {
  const made = html("button", { type: "button", class: classes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/** @param {string} colour */
export function dot(colour) {
  return html("i", { class: `dot ${colour}` });
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/** @param {Record<string, () => unknown>} acts What a click does, by the id of the button. */
export function onClicks(acts) {
  for (const [id, act] of Object.entries(acts)) byId(id).addEventListener("click", () => act());
}

/** @param {Record<string, boolean>} states By the id of the button. */
export function enable(states) {
  for (const [id, isOn] of Object.entries(states)) find(id, HTMLButtonElement).disabled = !isOn;
}

/** @param {Record<string, string>} texts By the id of the element. */
export function write(texts) {
  for (const [id, text] of Object.entries(texts)) {
    // A screen reader would say it again.
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @type {Element | null} */
let pressed = null;
let isStale = false;

/**
 * Makes `redraw` spare a button while it is held down.
 * @param {() => void} draw Catches up after the release.
 */
export function sparePressedButtons(draw) {
  document.addEventListener("pointerdown", ({ target }) => {
    pressed = target instanceof Element ? target.closest("button") : null;
  });
  const release = () => {
    // The click comes after this event, and needs its button.
    if (isStale) window.setTimeout(draw);
    [pressed, isStale] = [null, false];
  };
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(type, release);
  }
}

/**
 * Rebuilds `element` only if `state` has changed, so that a click or the focus in it survives.
 * @param {Element} element
 * @param {unknown} state
 * @param {() => (Node | string)[]} build
 */
export function redraw(element, state, build) {
  const key = JSON.stringify(state);
  if (drawnFrom.get(element) === key) return false;
  if (element.contains(pressed)) {
    isStale = true;
    return false;
  }
  drawnFrom.set(element, key);
  element.replaceChildren(...build());
  return true;
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {{isError?: boolean, undo?: () => void}} [options]
 */
export function toast(text, { isError = false, undo } = {}) {
  const box = byId("toast");
  const hide = () => {
    box.hidden = true;
  };
  box.replaceChildren(html("span", {}, text));
  if (undo) {
    const undoAndHide = () => {
      hide();
      undo();
    };
    box.append(button("small", undoAndHide, "Undo"));
  }
  box.classList.toggle("error", isError);
  box.hidden = false;
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(hide, isError || undo ? 8000 : 3000);
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${/^[a-z]\d/.test(text) ? text : title(text)}.`;
}

/** @param {unknown} error */
export function complain(error) {
  toast(sentence(error), { isError: true });
}

/** @param {string} text */
export function title(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
