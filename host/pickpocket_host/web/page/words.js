// Dictionaries, and the files beside them, fetched when the firmware wants them.

import { button, make } from "./dom.js";
import { FETCHED } from "./firmware.js";
import { ask, dropNotice, notify, openDialog } from "./messages.js";
import { kept, obtainAll, SITE } from "./site.js";
import { say } from "./texts.js";

/** @param {string} name */
const stem = (name) => name.slice(0, name.lastIndexOf("."));

/** The site's files that share a name with this one. @param {string} name */
export const filesOf = (name) =>
  Object.keys(SITE.words).filter((other) => stem(other) === stem(name));

export class Words {
  onFetched = () => {};
  #board;
  /** @type {Map<string, {done: Promise<void>, bar: HTMLProgressElement}>} */
  #fetches = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** A dictionary comes with what its rules need, and with whatever is here already. @param {string} name */
  async #load(name, /** @type {HTMLProgressElement} */ bar) {
    const family = filesOf(name);
    const names = SITE.words[name].needed ? family.filter((n) => SITE.words[n].needed) : [name];
    const entries = names.map((each) => SITE.words[each]);
    const contents = await obtainAll(entries, (share) => (bar.value = share));
    const { files } = this.#board.firmware;
    for (const other of SITE.words[name].needed ? family : []) {
      const bytes = names.includes(other) ? undefined : await kept(SITE.words[other]);
      if (bytes) files.writeFile(`${FETCHED}/${other}`, bytes);
    }
    for (const [at, each] of names.entries()) files.writeFile(`${FETCHED}/${each}`, contents[at]);
    this.onFetched();
  }

  /** Start on a file, unless that has been done. @param {string} name */
  fetch(name) {
    let begun = this.#fetches.get(name);
    if (!begun) {
      const bar = make("progress");
      bar.setAttribute("aria-label", name);
      bar.tabIndex = 0; // it takes a dialog's focus, so that an Enter too many does not cancel
      begun = { done: this.#load(name, bar), bar };
      begun.done.catch(() => this.#fetches.delete(name));
      this.#fetches.set(name, begun);
    }
    return begun;
  }

  /** Play waits for it. False if the player gives up. @param {string} name */
  async need(name) {
    for (;;) {
      const { done, bar } = this.fetch(name);
      const { dialog, answer } = openDialog(say("loadingWords"), ["cancel"], bar);
      done.then(
        () => dialog.close("done"),
        () => dialog.close("failed"),
      );
      const outcome = await answer;
      if (outcome !== "failed") return outcome === "done";
      if ((await ask(say("wordsFailed"), "tryAgain", "cancel")) !== "tryAgain") return false;
    }
  }

  /** Play goes on meanwhile. The firmware may ask again, and is heard once. @param {string} name */
  want(name) {
    if (!this.#wanted.has(name)) this.#fetchAside(name);
    this.#wanted.add(name);
  }

  /** @param {string} name */
  async #fetchAside(name) {
    const { done, bar } = this.fetch(name);
    notify(name, say("loadingMeanings"), bar);
    try {
      await done;
    } catch {
      const again = button(say("tryAgain"), () => this.#fetchAside(name));
      return notify(name, say("meaningsFailed"), again);
    }
    dropNotice(name);
    this.#board.firmware.call("refresh");
    this.#board.runSoon();
  }
}
