// The browser's Back goes up one screen. Below the top screen, history has one entry more for that.

import { closeTools } from "./toolbar.js";

/** @param {import("./board.js").Board} board @param {(link: string) => void} follow */
export function attachBack(board, follow) {
  let depth = Number(history.state) || 0;
  let top = true;
  let moving = false; // whether a step through history is our own
  let cameBack = false; // a moment ago, so that the entry ahead is still ours

  function keepUp() {
    const wanted = top ? 0 : 1;
    if (moving || depth === wanted) return;
    // A browser lets Back skip an entry that is added with no tap since the last Back.
    moving = depth > wanted || cameBack;
    if (moving) history.go(wanted - depth);
    else history.pushState(++depth, "");
  }

  function takeLink() {
    const link = location.hash.slice(1);
    history.replaceState(depth, "", location.pathname + location.search);
    return link;
  }

  addEventListener("popstate", ({ state }) => {
    const [own, before] = [moving, depth];
    moving = false;
    depth = location.hash ? before + 1 : Number(state) || 0;
    cameBack = depth < before;
    if (location.hash) follow(takeLink());
    else if (cameBack && !own) {
      const dialog = /** @type {HTMLDialogElement[]} */ ([
        ...document.querySelectorAll("dialog[open]"),
      ]).pop();
      if (dialog) dialog.close();
      else if (!closeTools()) board.tap([board.read().back]);
      board.run();
    }
    keepUp();
    cameBack = false;
  });

  return {
    link: takeLink(),
    /** @param {boolean} atTheTop */
    follow(atTheTop) {
      top = atTheTop;
      keepUp();
    },
  };
}
