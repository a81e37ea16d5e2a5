/** @param {string} selector */
export function find(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * The only way in which the page makes elements, so that text always stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {string} text @param {(event: MouseEvent) => void} action */
export function button(text, action) {
  const made = make("button", text);
  made.addEventListener("click", action);
  return made;
}

/** By the codes of the keys that they stand for, in a square of 24. @type {Record<string, string>} */
const ICONS = {
  DELETE: "M9 5h12v14H9l-7-7zm3 4 6 6m0-6-6 6",
  LEFT: "m15 5-7 7 7 7",
  RIGHT: "m9 5 7 7-7 7",
  UP: "m5 15 7-7 7 7",
  DOWN: "m5 9 7 7 7-7",
};

/** @param {string} code */
export function icon(code) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[code]);
  svg.append(path);
  return svg;
}
