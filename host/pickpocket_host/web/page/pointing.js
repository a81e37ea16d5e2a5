// Clicks and fingers on the screen itself. What they mean is for onboard/pointer.py to say.

import { find } from "./dom.js";

const SLOP = 8; // pixels by which a finger may miss a button

/** @param {import("./board.js").Board} board */
export function attachPointer(board) {
  const screen = find("#screen");
  /** @type {number | undefined} the pointer that is down */
  let pressing;

  /** @param {PointerEvent} event */
  function place(event) {
    const { x, y } = board.display.place(event);
    return [x, y];
  }

  // Among tiles a second finger would cut the word short. Elsewhere a resting one blocks nothing.
  const tracing = () => board.read().buttons.some(({ codes }) => /^TILE/.test(codes[0]));

  // A finger cannot be seen coming, so the hints stay put for as long as one is in use. All of
  // them are among the page's own buttons then.
  addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType !== "mouse") board.firmware.call("hold_hints", true);
  });
  addEventListener("keydown", () => {
    if (!screen.matches(":hover")) board.firmware.call("hold_hints", false);
  });
  screen.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") board.point("hover", [-1, -1]);
  });

  screen.addEventListener("pointerdown", (event) => {
    if (event.button || (pressing !== undefined && tracing())) return;
    pressing = event.pointerId;
    screen.setPointerCapture(pressing);
    const slop = event.pointerType === "mouse" ? 0 : SLOP;
    board.point("press", [...place(event), slop], event.timeStamp);
  });

  screen.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") board.point("hover", place(event));
    if (pressing !== event.pointerId) return;
    const parts = event.getCoalescedEvents?.() ?? [];
    for (const part of parts.length ? parts : [event]) board.point("drag", place(part));
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    screen.addEventListener(type, (event) => {
      if (pressing !== event.pointerId) return;
      pressing = undefined;
      if (type === "pointerup") board.point("release", []);
    });
  }
}
