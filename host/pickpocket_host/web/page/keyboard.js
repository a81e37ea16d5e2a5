// A real keyboard. Its keys mean what they do in the simulator's window.

import { SITE } from "./site.js";

/** @type {Record<string, string>} */
const NAMED = {
  Enter: "ENTER",
  " ": "SPACE",
  Backspace: "DELETE",
  Delete: "DELETE",
  Escape: "BREAK",
  Tab: "STORED",
  End: "END",
  Pause: "PAUSE",
  ArrowLeft: "LEFT",
  ArrowRight: "RIGHT",
  ArrowUp: "UP",
  ArrowDown: "DOWN",
  F1: "F1",
  F2: "F2",
  F3: "F3",
  F4: "F4",
  "+": "+",
  "=": "=",
  "?": "HELP",
  "/": "HINT",
};
/** @type {Record<string, string>} */
const WITH_CONTROL = { z: "UNDO" };
/** @type {Record<string, string>} for a keyboard that lacks these letters */
const LETTER_SIGNS = { ";": "Ñ", "[": "Å", "]": "ÄÆ", "\\": "ÖØ" };
const REPEATING = ["LEFT", "RIGHT", "UP", "DOWN", "DELETE"];

/**
 * Usually one code, but a German Ä is two letters.
 * @param {KeyboardEvent} event @param {import("./board.js").Board} board
 */
function meaning(event, board) {
  const { key } = event;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) {
    const code = event.altKey ? "" : WITH_CONTROL[key.toLowerCase()];
    return code ? [code] : [];
  }
  if (key === "Tab") {
    // It moves the focus, unless the screen has a use for it. Shift+Tab always does.
    const used = !event.shiftKey && board.read().hints.some((hint) => hint.code === NAMED.Tab);
    if (!used) return [];
  }
  if (key in NAMED) return [NAMED[key]];
  if (/^[a-z0-9]$/i.test(key)) return [key.toUpperCase()];
  // A French keyboard's digits need Shift, which nobody has time for in a race.
  if (/^Digit\d$/.test(event.code)) return event.shiftKey ? [] : [event.code.slice(-1)];
  if (key.length > 1) return [];
  return spell(key, board.read());
}

/** The tiles for a character beyond A to Z. @param {string} key @param {import("./firmware.js").Reading} reading */
export function spell(key, { letters, words }) {
  const meant = LETTER_SIGNS[key] ?? key.toUpperCase();
  const own = [...letters].find((letter) => meant.includes(letter));
  return [...(own ?? SITE.spellings[words]?.[key.toLowerCase()] ?? "")];
}

/** Whether the key is for a dialog or a button of the page's own. @param {KeyboardEvent} event */
function isThePages(event) {
  const onButton = event.target instanceof HTMLButtonElement;
  return document.querySelector("dialog[open]") || (onButton && /^(Enter| |Tab)$/.test(event.key));
}

/** @param {import("./board.js").Board} board */
export function attachKeyboard(board) {
  /** @type {Map<string, string[]>} by each key's place, since Shift may go up before it does */
  const held = new Map();

  /** @param {string} place @param {number} time */
  function letGo(place, time) {
    for (const code of held.get(place) ?? []) board.key(code, code, time, false);
    held.delete(place);
  }

  addEventListener("keydown", (event) => {
    const codes = isThePages(event) ? [] : meaning(event, board);
    if (!codes.length) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.includes(codes[0])) return;
    held.set(event.code, codes);
    for (const code of codes) board.key(code, code, event.timeStamp, true, event.repeat);
  });
  addEventListener("keyup", (event) => letGo(event.code, event.timeStamp));
  addEventListener("blur", (event) => {
    for (const place of held.keys()) letGo(place, event.timeStamp);
  });
}
