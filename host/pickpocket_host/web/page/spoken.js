// The screen for a screen reader: its text, what is new in it, and a button over each of its own.

import { display } from "./display.js";
import { find, make } from "./dom.js";

const CLOCK = /^\d+:(?!00|30|10)\d\d$/; // most seconds are not worth interrupting for
const MOST_NEWS = 5;

/** @type {string[]} */
let said = [];
let placed = "";

/** @param {import("./board.js").Board} board @param {import("./firmware.js").Target} target */
function buttonOver(board, { rect, codes, label, chosen }) {
  const [width, height] = display.shape;
  const made = make("button");
  made.setAttribute("aria-label", label || codes.join(" "));
  made.setAttribute("aria-current", String(chosen));
  made.dataset.codes = codes.join(" ");
  made.tabIndex = -1; // the firmware's own keys reach all of these
  ["left", "top", "width", "height"].forEach((side, index) => {
    made.style.setProperty(side, `${(100 * rect[index]) / (index % 2 ? height : width)}%`);
  });
  // A pointer is followed by pointing.js, and its click has a count.
  made.addEventListener("click", (event) => {
    if (!event.detail) board.tap(codes);
  });
  return made;
}

/** @param {import("./board.js").Board} board @param {import("./firmware.js").Reading} reading */
export function speak(board, { name, lines, buttons }) {
  find("#screen").dataset.name = name;
  find("#lines").replaceChildren(...lines.map((line) => make("p", line)));

  const saying = [...lines, ...buttons.filter((b) => b.chosen).map((b) => `→ ${b.label}`)];
  const fresh = saying.filter((line) => !said.includes(line) && !CLOCK.test(line));
  said = saying;
  const news = find("#news");
  if (fresh.length) news.append(make("p", fresh.join("\n")));
  if (news.childElementCount > MOST_NEWS) news.firstElementChild?.remove();

  const before = placed;
  placed = JSON.stringify([display.shape, buttons]);
  if (placed !== before) {
    find("#targets").replaceChildren(...buttons.map((target) => buttonOver(board, target)));
  }
}
