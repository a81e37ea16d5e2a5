// Clicks, fingers and the wheel on the screen itself. onboard/pointer.py says what they mean.

import { display } from "./display.js";
import { find } from "./dom.js";

const SLOP = 8; // pixels by which a finger may miss a button
const WHEEL_POINTS = [1, 32, 400]; // in a pixel, a line and a page
const OWN_BUTTONS = "header button, #notices button, dialog button";
const ECHO_MS = 100; // within which a click is the browser's own for the same tap
const FRAME_MS = 32;
const SWIPE_MS = 100; // the last part of a stroke, which gives a list its speed
const SLOWEST = 0.12; // pixels a millisecond
const FRICTION = 0.92; // the speed that is left after a frame

/** While one finger rests on the glass, most browsers make no click of another's tap. */
function clickBesideRestingFinger() {
  let clickedAt = -Infinity;
  addEventListener("pointerup", ({ isPrimary, target, clientX, clientY, timeStamp }) => {
    const pressed = target instanceof Element && target.closest(OWN_BUTTONS);
    if (isPrimary || !(pressed instanceof HTMLElement)) return;
    if (!pressed.contains(document.elementFromPoint(clientX, clientY))) return;
    clickedAt = timeStamp;
    pressed.click();
  });
  const dropEcho = (/** @type {MouseEvent} */ event) => {
    if (event.isTrusted && event.timeStamp - clickedAt < ECHO_MS) event.stopPropagation();
  };
  addEventListener("click", dropEcho, { capture: true });
}

/** @param {import("./board.js").Board} board */
export function attachPointer(board) {
  const screen = find("#screen");
  /** @type {number | undefined} the pointer that is down */
  let pressing;
  let tracing = false;
  /** @type {{y: number, time: number}[]} */
  let stroke = [];
  let gliding = 0;

  /** A list goes on for a while after a swipe. @param {number} speed */
  function glide(speed) {
    if (Math.abs(speed) < SLOWEST) return;
    board.point("wheel", [speed * FRAME_MS]);
    gliding = setTimeout(() => glide(speed * FRICTION), FRAME_MS);
  }

  addEventListener("pointerdown", () => clearTimeout(gliding));
  clickBesideRestingFinger();
  screen.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") board.point("hover", [-1, -1]);
  });

  // A new finger takes over from one that rests, but never cuts a word short.
  screen.addEventListener("pointerdown", (event) => {
    if (event.button || tracing) return;
    [pressing, stroke] = [event.pointerId, []];
    screen.setPointerCapture(pressing);
    const slop = event.pointerType === "mouse" ? 0 : SLOP;
    board.point("press", [...display.place(event), slop], event.timeStamp);
  });

  screen.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") board.point("hover", display.place(event));
    if (pressing !== event.pointerId) return;
    const parts = event.getCoalescedEvents?.() ?? [];
    for (const part of parts.length ? parts : [event]) {
      if (board.point("drag", display.place(part)).length) tracing = true;
    }
    stroke = stroke.filter(({ time }) => event.timeStamp - time < SWIPE_MS);
    stroke.push({ y: display.place(event)[1], time: event.timeStamp });
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    screen.addEventListener(type, (event) => {
      if (pressing !== event.pointerId) return;
      [pressing, tracing] = [undefined, false];
      if (type !== "pointerup" || board.point("release", []).length) return;
      const from = stroke.find(({ time }) => event.timeStamp - time < SWIPE_MS);
      if (!from || event.pointerType === "mouse" || !display.shape[2]) return;
      glide((from.y - display.place(event)[1]) / Math.max(FRAME_MS, event.timeStamp - from.time));
    });
  }

  find("#stage").addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey)
        board.point("wheel", [display.pixels(event.deltaY * WHEEL_POINTS[event.deltaMode])]);
    },
    { passive: true },
  );
}
