// The browser as a board: it steps the firmware, hands it keys and time, and passes on its news.

import { display } from "./display.js";
import { FRAME } from "./firmware.js";
import { SITE } from "./site.js";
import { play } from "./speaker.js";

/**
 * @typedef {import("./firmware.js").News} News
 * @typedef {import("./firmware.js").Reading} Reading
 */

// Describing the screen costs as much as drawing it, so it waits for a lull, but not for ever.
const LULL_MS = 60;
const MOST_UNREAD_MS = 500;

export class Board {
  /** @type {(news: News) => void} */
  onNews = () => {};
  /** @type {(reading: Reading) => void} */
  onReading = () => {};
  /** For what the firmware's own handling of crashes cannot catch. */
  onFailure = () => {};
  /** @type {import("./firmware.js").KeyEvent[]} */
  #events = [];
  /** @type {Reading | undefined} */
  #reading;
  #unreadSince = 0;
  #readTimer = 0;
  #stepTimer = 0;
  #soon = new MessageChannel(); // unlike a timer it has no least delay, yet keys get their turn
  #due = false;
  #holds = 0;
  #heldAt = 0;
  #timeHeld = 0;
  #stopped = false;

  /**
   * @param {import("./firmware.js").Firmware} firmware
   * @param {import("./store.js").Store} store
   */
  constructor(firmware, store) {
    this.firmware = firmware;
    this.store = store;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const files = firmware.give(store.files);
    const languages = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
    const words = Object.keys(SITE.words);
    const setup = { seed, files, languages, words, family: SITE.family, shape: display.fit() };
    this.start = firmware.call("start", setup, this.#tick(), this.#calendar());
    display.palette = this.start.palette.map((rgb) => `#${rgb.toString(16).padStart(6, "0")}`);
    display.onReshape = (shape) => {
      if (this.#stopped) return;
      firmware.call("reshape", shape);
      if (!this.#holds) this.run();
      else this.#step();
    };
    this.#soon.port1.onmessage = () => {
      this.#due = false;
      this.run();
    };
  }

  /** The firmware's time, which stands still while it is held. */
  #tick(time = performance.now()) {
    return Math.floor((this.#holds ? this.#heldAt : time) - this.#timeHeld);
  }

  #calendar() {
    const now = new Date(Date.now());
    const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    return [...day, 0, now.getHours(), now.getMinutes()];
  }

  /** @param {string} code @param {string} base @param {number} time @param {boolean} down */
  key(code, base, time, down, repeat = false) {
    if (this.#holds && down) return;
    this.#events.push([code, base, this.#tick(time), down, repeat]);
    this.runSoon();
  }

  /**
   * Press and release a button, or a key on the glass. Neither is anybody's PICK key.
   * @param {string[]} codes @param {"AIMED" | "TYPED"} base
   */
  tap(codes, time = performance.now(), base = "AIMED") {
    for (const code of codes) {
      this.key(code, base, time, true);
      this.key(code, base, time, false);
    }
  }

  /**
   * The firmware's pointer decides what a mouse or a finger means. A press has its event's `time`.
   * @param {import("./firmware.js").Action} action @param {(number | string)[]} values
   * @param {number} [time]
   */
  point(action, values, time) {
    if (this.#events.length) this.run(); // what came before may have changed the screen
    if (this.#holds) return [];
    const stamp = time === undefined ? [] : [this.#tick(time)];
    const codes = this.firmware.call("point", this.#tick(), action, [...values, ...stamp]);
    this.tap(codes, time);
    if (action !== "hover") this.runSoon(); // a list may have scrolled
    return codes;
  }

  runSoon() {
    if (!this.#due) this.#soon.port2.postMessage(null);
    this.#due = true;
  }

  run() {
    clearTimeout(this.#stepTimer);
    if (this.#holds) return;
    try {
      const { wait } = this.#step();
      if (wait) this.#stepTimer = setTimeout(() => this.run(), wait);
      else this.runSoon();
    } catch (error) {
      this.#holds = Infinity;
      this.#stopped = true;
      this.onFailure();
      throw error;
    }
  }

  #step() {
    const news = this.firmware.call("step", this.#tick(), this.#calendar(), this.#events.splice(0));
    if (news.written) this.store.change(this.firmware.take(news.written), news.removed ?? []);
    if (news.fonts) display.show(this.firmware.files.readFile(FRAME), news.fonts);
    if (news.fonts || news.changed) this.#readLater(news.changed ? 0 : LULL_MS);
    if (news.tune) play(news.tune);
    this.onNews(news);
    return news;
  }

  /** Games pause and save, and time stops until there has been a `release` for each `hold`. */
  hold() {
    if (this.#holds++) return;
    this.#heldAt = performance.now();
    this.#step(); // for the keys that came first
    this.firmware.call("rest");
    this.#step();
  }

  /** For good, so that nothing more is saved. */
  stop() {
    this.hold();
    this.#stopped = true;
  }

  release() {
    if (--this.#holds) return;
    this.#timeHeld += performance.now() - this.#heldAt;
    this.runSoon();
  }

  /** @param {number} lull */
  #readLater(lull) {
    if (this.#reading) this.#unreadSince = performance.now();
    this.#reading = undefined;
    clearTimeout(this.#readTimer);
    const left = this.#unreadSince + MOST_UNREAD_MS - performance.now();
    this.#readTimer = setTimeout(() => this.read(), Math.min(lull, left));
  }

  /** What is on the screen now. */
  read() {
    if (this.#reading) return this.#reading;
    const reading = this.firmware.call("read");
    this.#reading = reading;
    this.onReading(reading);
    return reading;
  }
}
