// A browser may erase a site's saves. This asks it not to, and tells the player what else helps.

import { button, find } from "./dom.js";
import { dropNotice, notify } from "./messages.js";
import { isFirst } from "./store.js";
import { say, useText } from "./texts.js";

// Of the saves that docs/storage.md names: any game, and what a finished one leaves.
const PLAYED = /-game-|^\/saves\/(day-|report-|lattice-best|snaffle-last)/;
const FINISHED = /^\/saves\/(day-|report-|lattice-best|snaffle-last)/;

// Only Safari has this. It erases after seven days whatever it has answered, but spares an app.
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

/** @param {boolean} ask whether the browser may put the question to the player */
async function isSafe(ask) {
  const { storage } = navigator;
  const granted = await (ask ? storage?.persist?.() : storage?.persisted?.())?.catch(() => false);
  const safe = standalone ?? Boolean(granted);
  useText(find("#risk"), standalone === false ? "homeScreen" : "notPersistent");
  find("#risk").hidden = safe;
  return safe;
}

/** Call what it returns whenever nobody is playing. @param {import("./store.js").Store} store */
export function mindSaves(store) {
  let [asked, offered] = [false, false];
  isSafe(false);
  return async () => {
    if (offered) return;
    const paths = Object.keys(store.files);
    if (!asked && paths.some((path) => PLAYED.test(path))) {
      asked = true;
      await isSafe(true);
    }
    if (offered || !paths.some((path) => FINISHED.test(path))) return;
    offered = true;
    const safe = await isSafe(false);
    if (!isFirst("offered")) return;
    const open = button(say("keepThem"), () => {
      dropNotice("keeping");
      find("#open-menu").click();
    });
    notify("keeping", say(safe ? "onlyHere" : "mayErase"), open);
  };
}
