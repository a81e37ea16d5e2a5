// The saves, as one item of localStorage: it is written at once, and all or nothing.

import { HOME } from "./site.js";

/**
 * @typedef {import("./firmware.js").Files} Files
 * @typedef {"" | "storageFull" | "storageForbidden" | "storageNewer" | "storageDamaged"} Trouble
 */

const VERSION = 1;
const SAVES = `pickpocket ${HOME.pathname} saves`;
const PLAYING = `pickpocket ${HOME.pathname} playing`; // written by each tab as it opens
const BASE_64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** @param {unknown} text */
const isBase64 = (text) => typeof text === "string" && text.length % 4 === 0 && BASE_64.test(text);

/**
 * A note that lasts over a reload of this tab, where storage is allowed.
 * @param {"restored" | "link"} name @param {string} [value] with none, it is read
 */
export function remember(name, value) {
  const key = `pickpocket ${HOME.pathname} ${name}`;
  try {
    if (value) sessionStorage.setItem(key, value);
    else if (value === "") sessionStorage.removeItem(key);
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} text a save, in base 64 @returns {unknown} its value, unless it is damaged */
export function readSave(text) {
  try {
    const json = new TextDecoder().decode(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    return JSON.parse(json.slice(json.indexOf("\n")));
  } catch {
    return undefined;
  }
}

/** True the first time that this browser asks. @param {"offered"} name */
export function isFirst(name) {
  const key = `pickpocket ${HOME.pathname} ${name}`;
  try {
    const first = localStorage.getItem(key) === null;
    localStorage.setItem(key, JSON.stringify({ version: VERSION }));
    return first;
  } catch {
    return false; // the player has been told that nothing is saved
  }
}

export class Store {
  /** @type {Files} */
  files = {};
  /** @type {Trouble} */
  trouble = "";
  /** Called when another tab has opened, or has changed the saves. */
  onRival = () => {};
  /** @type {string | null} the item, as this tab last read or wrote it */
  #known = null;
  #writable = true;

  /** Any other tab now saves and stops, well before this one has loaded enough to `read`. */
  constructor() {
    try {
      localStorage.setItem(PLAYING, JSON.stringify({ version: VERSION, tab: Math.random() }));
    } catch {
      // `write` still overwrites nothing that it has not seen.
    }
  }

  read() {
    try {
      this.#known = localStorage.getItem(SAVES);
    } catch {
      this.#giveUp("storageForbidden");
    }
    if (this.#known !== null) this.#parse(this.#known);
    addEventListener("storage", ({ key }) => {
      if (key === PLAYING || (key === SAVES && this.#isStale())) this.onRival();
    });
  }

  /** @param {string} item */
  #parse(item) {
    try {
      const { version, files } = JSON.parse(item);
      if (version > VERSION) return this.#giveUp("storageNewer");
      if (version !== VERSION || !Object.values(files).every(isBase64)) throw new TypeError();
      this.files = files;
    } catch {
      this.trouble = "storageDamaged";
      try {
        localStorage.setItem(`${SAVES} damaged ${Date.now()}`, item);
        localStorage.removeItem(SAVES);
        this.#known = null;
      } catch {
        this.#writable = false;
      }
    }
  }

  /** @param {Trouble} trouble */
  #giveUp(trouble) {
    this.trouble = trouble;
    this.#writable = false;
  }

  #isStale() {
    const item = localStorage.getItem(SAVES);
    return item !== null && item !== this.#known;
  }

  /** @param {Files} written @param {string[]} removed */
  change(written, removed) {
    Object.assign(this.files, written);
    for (const path of removed) delete this.files[path];
    this.write(this.files);
  }

  /** False, with the item as it was, if they could not be stored. @param {Files} files */
  write(files) {
    if (!this.#writable) return false;
    try {
      if (this.#isStale()) {
        this.#writable = false;
        this.onRival();
        return false;
      }
      const item = JSON.stringify({ version: VERSION, files });
      localStorage.setItem(SAVES, item);
      this.#known = item;
      this.trouble = "";
      return true;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.trouble = full ? "storageFull" : "storageForbidden";
      return false;
    }
  }
}
