// The screen's hints as a row of buttons. Those that have no room there lie behind More.

import { button, find, icon, make } from "./dom.js";

const NO_BUTTON = /^(.-.|PICK)$/; // they name several keys at once, such as 1-4
/** @type {Record<string, string[]>} */
const TWO_WAYS = { LEFTRIGHT: ["LEFT", "RIGHT"], UPDOWN: ["UP", "DOWN"] };
/** @type {Record<string, string>} */
const ARROWS = { LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓" };
/** Where each lies in the row. The way back is always first, and the way on last. @type {Record<string, number>} */
const PLACES = { BREAK: -1, HELP: 1, ENTER: 2 };
/** Which leave the row last, and first. @type {Record<string, number>} */
const WORTH = { ENTER: 3, BREAK: 2, UNDO: 1, HELP: -1 };

/** @param {HTMLElement[]} elements @param {Record<string, number>} ranks */
function sorted(elements, ranks) {
  const rank = (/** @type {HTMLElement} */ { dataset }) => ranks[dataset.code ?? ""] ?? 0;
  return [...elements].sort((one, other) => rank(one) - rank(other));
}

/** @param {import("./board.js").Board} board @returns {(reading: import("./firmware.js").Reading) => void} */
export function attachHints(board) {
  const [row, spare] = [find("#hints"), find("#spare-hints")];
  /** @type {HTMLElement[]} */
  let made = [];
  let shown = "";

  /** @param {string} code @param {string} text */
  function chip(code, text) {
    const key = button(text, ({ timeStamp }) => board.point("press_hint", [code], timeStamp));
    key.dataset.code = code;
    return key;
  }

  /** @param {import("./firmware.js").Hint} hint */
  function element({ code, text }) {
    const label = text.charAt(0).toUpperCase() + text.slice(1);
    if (!(code in TWO_WAYS)) return chip(code, label);
    const [one, other] = TWO_WAYS[code].map((way) => {
      const arrow = chip(way, "");
      arrow.append(icon(way));
      arrow.setAttribute("aria-label", `${label} ${ARROWS[way]}`);
      return arrow;
    });
    return make("div", one, make("span", label), other);
  }

  function fit() {
    row.replaceChildren(...sorted(made, PLACES));
    spare.replaceChildren();
    const leaving = sorted([...made].reverse(), WORTH).slice(0, -1);
    for (const each of leaving) if (row.scrollWidth > row.clientWidth) spare.prepend(each);
  }

  new ResizeObserver(fit).observe(row);
  return ({ hints }) => {
    if (shown === JSON.stringify(hints)) return;
    shown = JSON.stringify(hints);
    made = hints.filter(({ code }) => !NO_BUTTON.test(code)).map(element);
    fit();
  };
}
