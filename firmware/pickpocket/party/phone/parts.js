// Texts in the phone's language, and the page's parts, which are built anew only when they change.

/** @typedef {[name: string, ...values: unknown[]]} Text as views.py describes it */

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Record<string, Record<string, string>>} */
const TEXTS = JSON.parse(find("#texts").textContent ?? "");
const LANGUAGE = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in TEXTS);
document.documentElement.lang = LANGUAGE ?? "en";

/** @param {string} name @param {unknown[]} values any of which may be a Text @returns {string} */
export function say(name, ...values) {
  let next = 0;
  const text = TEXTS[LANGUAGE ?? "en"][name] ?? TEXTS.en[name] ?? name;
  return text.replace(/\{(\d?)\}/g, (_, place) => {
    const value = values[place ? Number(place) : next++];
    return Array.isArray(value) ? say(value[0], ...value.slice(1)) : String(value);
  });
}

/**
 * Strings go in as text, never as markup.
 * @param {string} kind a tag, an #id and .classes, such as "p#news.quiet"
 * @param {(Node | string | number | false | null | undefined)[]} children
 */
export function make(kind, ...children) {
  const [head, ...classes] = kind.split(".");
  const [tag, id] = head.split("#");
  const element = document.createElement(tag || "div");
  if (id) element.id = id;
  element.className = classes.join(" ");
  for (const child of children) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

// A tap this soon after the last, and this near it, was aimed at what was there before.
const RUN_MS = 500;
const SPOT = 30;
let tap = { at: -RUN_MS, x: 0, y: 0, aimedAt: -RUN_MS };
addEventListener(
  "pointerdown",
  ({ timeStamp: at, clientX: x, clientY: y }) => {
    const isSecond = at - tap.at < RUN_MS && Math.hypot(x - tap.x, y - tap.y) < SPOT;
    tap = { at, x, y, aimedAt: isSecond ? tap.at : at };
  },
  true,
);

/**
 * A double tap does not reach a button that has come between its two halves.
 * @param {string} kind @param {string} label @param {(event: Event) => void} action
 */
export function button(kind, label, action, type = "click") {
  const element = /** @type {HTMLButtonElement} */ (make(`button${kind}`, label));
  const came = performance.now();
  element.type = "button";
  element.addEventListener(type, (event) => {
    const isByPointer = type !== "click" || /** @type {MouseEvent} */ (event).detail > 0;
    if (!isByPointer || tap.aimedAt >= came) action(event);
  });
  return element;
}

/** @param {string} id @param {string} placeholder */
export function field(id, placeholder) {
  const input = /** @type {HTMLInputElement} */ (make(`input#${id}`));
  Object.assign(input, { placeholder, autocomplete: "off", spellcheck: false, maxLength: 82 });
  input.setAttribute("autocorrect", "off");
  input.setAttribute("aria-label", placeholder);
  return input;
}

/** @param {string} word */
export const tilesOf = (word) => make(".tiles", ...[...word].map((each) => make(".tile", each)));

/** @type {WeakMap<Element, string>} */
const states = new WeakMap();

/**
 * So a finger that is down, or a word half typed, outlasts whatever else changes.
 * @param {string} selector @param {unknown} state @param {() => (Node | string | false)[]} build
 */
export function part(selector, state, build) {
  const element = find(selector);
  const shown = JSON.stringify(state ?? null);
  if (states.get(element) === shown) return;
  states.set(element, shown);
  element.replaceChildren(...build().filter((child) => child !== false));
}

/** The items of name0, name1 and so on. @param {Record<string, any>} view @param {string} name */
export function gathered(view, name) {
  const items = [];
  for (let at = 0, next; (next = view[name + at]); at++) {
    items.push(...(typeof next === "string" ? next.split(" ") : next));
  }
  return items;
}

/** @typedef {{token?: string, name?: string, round?: string, words?: string[]}} Kept */
const KEPT = "pickpocket party";

/** What outlasts a reload. Where storage is forbidden, the tab's own history has it. */
export function kept() {
  let text = history.state;
  try {
    text = localStorage.getItem(KEPT) ?? text;
  } catch {}
  try {
    const values = JSON.parse(text);
    return /** @type {Kept} */ (values.version === 1 ? values : {});
  } catch {
    return {};
  }
}

/** @param {Kept} changes */
export function keep(changes) {
  const text = JSON.stringify({ ...kept(), ...changes, version: 1 });
  try {
    localStorage.setItem(KEPT, text);
  } catch {
    history.replaceState(text, "");
  }
}
