// Clicks and fingers on the screen itself: a tap on a button, or a trace over tiles.

import { find } from "./dom.js";

/**
 * @typedef {import("./firmware.js").Target} Target
 * @typedef {{x: number, y: number}} Point
 */

const TILE_REACH = 0.42; // of its side, from its middle: a diagonal stroke misses its neighbours
const STRIDE = 3; // pixels between the places that are tried along a quick stroke
const SLOP = 8; // by which a finger may miss a button

/** A hint may name several keys at once, such as 1-4. @param {string} code */
export const isOneKey = (code) => !/^(.-.|UPDOWN|LEFTRIGHT|PICK)$/.test(code);

/** @param {Target} target */
const isTile = (target) => /^TILE\d/.test(target.codes[0]);

/** @param {Target} target @param {Point} point */
function distance({ rect: [left, top, width, height] }, { x, y }) {
  return Math.max(left - x, x - left - width, top - y, y - top - height);
}

/** @param {Target} target @param {Point} point */
function isNearMiddle({ rect: [left, top, width, height] }, { x, y }) {
  return Math.hypot(x - left - width / 2, y - top - height / 2) <= width * TILE_REACH;
}

/** @param {import("./board.js").Board} board */
export function attachPointer(board) {
  const screen = find("#screen");
  /** @type {{pointer: number, tiles: Target[], last: Target, at: Point, moved: boolean} | null} */
  let trace = null;

  screen.addEventListener("pointerdown", (event) => {
    if (event.button || trace) return;
    const at = board.display.place(event);
    const { buttons } = board.read();
    const [target] = [...buttons].sort((a, b) => distance(a, at) - distance(b, at));
    if (!target || distance(target, at) > (event.pointerType === "mouse" ? 0 : SLOP)) return;
    board.tap(target.codes.filter(isOneKey), event.timeStamp);
    if (!isTile(target)) return;
    screen.setPointerCapture(event.pointerId);
    const tiles = buttons.filter(isTile);
    trace = { pointer: event.pointerId, tiles, last: target, at, moved: false };
  });

  screen.addEventListener("pointermove", (event) => {
    if (trace?.pointer !== event.pointerId) return;
    const parts = event.getCoalescedEvents?.() ?? [];
    for (const part of parts.length ? parts : [event]) {
      const [from, to] = [trace.at, board.display.place(part)];
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
      for (let step = 1; step <= steps; step++) {
        const share = step / steps;
        const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        const tile = trace.tiles.find((each) => isNearMiddle(each, at));
        if (!tile || tile === trace.last) continue;
        board.tap(tile.codes, event.timeStamp);
        trace.last = tile;
        trace.moved = true;
      }
      trace.at = to;
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    screen.addEventListener(type, (event) => {
      if (trace?.pointer !== event.pointerId) return;
      // If time has run out meanwhile, the tiles are gone, and ENTER would skip the result.
      const entered = trace.moved && type === "pointerup" && board.read().buttons.some(isTile);
      if (entered) board.tap(["ENTER"], event.timeStamp);
      trace = null;
    });
  }
}
