// The buttons above the screen, and the menu behind one of them.

import { backUp, restore } from "./backups.js";
import { find } from "./dom.js";

/** @param {boolean} shown */
export function showKeys(shown) {
  document.body.classList.toggle("touch", shown);
  find("#toggle-keys").ariaPressed = String(shown);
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
    if (document.body.classList.contains("touch")) event.preventDefault();
  });
  find("#toggle-keys").onclick = () => showKeys(!document.body.classList.contains("touch"));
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
