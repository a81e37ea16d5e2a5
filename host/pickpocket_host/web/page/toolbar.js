// The page's own buttons, and the menu behind one of them.

import { backUp, restore } from "./backups.js";
import { display } from "./display.js";
import { find } from "./dom.js";

const isTouch = () => document.body.classList.contains("touch");

/** @param {boolean} touch whether all is laid out for fingers */
export function useTouch(touch) {
  document.body.classList.toggle("touch", touch);
  find("#toggle-touch").setAttribute("aria-pressed", String(touch));
  display.refit();
}

/** @param {boolean} open */
function showTools(open) {
  find("#more").setAttribute("aria-expanded", String(open));
}

const isOpen = () => find("#more").getAttribute("aria-expanded") === "true";

/** False if they were not open. */
export function closeTools() {
  const wasOpen = isOpen();
  showTools(false);
  return wasOpen;
}

function attachMore() {
  find("#more").onclick = () => showTools(!isOpen());
  find("#tools").onclick = ({ target }) => {
    if (target instanceof Element && !target.closest("#spare-hints > div")) showTools(false);
  };
  addEventListener(
    "pointerdown",
    (event) => {
      const { target } = event;
      if (!isOpen() || !(target instanceof Element) || target.closest("#tools, #more")) return;
      showTools(false);
      if (target.closest("#screen")) event.stopPropagation(); // it was only meant to close them
    },
    { capture: true },
  );
}

async function toggleFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  // Esc is the games' BREAK. Where it can be had, holding it still leaves the full screen.
  await /** @type {{keyboard?: {lock(keys: string[]): Promise<void>}}} */ (
    navigator
  ).keyboard?.lock(["Escape"]);
}

/** The browser may offer this before the firmware has loaded. */
export function offerInstalling() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    const install = find("#install");
    install.hidden = false;
    install.onclick = () => {
      install.hidden = true;
      /** @type {Event & {prompt(): void}} */ (event).prompt();
    };
  });
}

/** @param {import("./board.js").Board} board */
export function attachToolbar(board) {
  const screen = find("#screen");
  const menu = /** @type {HTMLDialogElement} */ (find("#menu"));
  const chooser = /** @type {HTMLInputElement} */ (find("#backup-file"));

  // The focus stays with the game, or the next Enter would press the same button again.
  find("main").addEventListener("mousedown", (event) => {
    event.preventDefault();
    screen.focus();
  });
  find("main").addEventListener("contextmenu", (event) => {
    if (isTouch()) event.preventDefault();
  });
  attachMore();
  find("#toggle-touch").hidden = !matchMedia("(any-pointer: fine)").matches;
  find("#toggle-touch").onclick = () => useTouch(!isTouch());
  screen.addEventListener("pointerup", ({ pointerType }) => {
    if (pointerType === "touch" && !isTouch()) useTouch(true);
  });
  find("#full-screen").hidden = !document.fullscreenEnabled;
  find("#full-screen").onclick = () => {
    toggleFullScreen().catch(() => {});
    screen.focus();
  };
  find("#open-menu").onclick = () => {
    board.hold();
    menu.showModal();
  };
  menu.onclose = () => {
    board.release();
    screen.focus();
  };
  find("#back-up").onclick = () => backUp(board);
  find("#restore").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) restore(board, file);
    chooser.value = "";
  };
}
