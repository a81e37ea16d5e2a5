// The link to the room, which mends itself. link.py has the messages.

import { kept } from "./parts.js";

const MASK = 0x3fffffff; // clocks wrap, as a board's does
const SILENCE_MS = 3000; // the room speaks every second
const RETRY_MS = 500;

/** @param {number} time */
export const stamp = (time) => Math.round(time) & MASK;

export class Link {
  /** @type {Record<string, any>} whole, and kept while the link is down */
  view = {};
  live = false;
  /** It counts the times that the link has come up. */
  openings = 0;
  onChange = () => {};
  /** @type {(reason: string) => void} */
  onRefusal = () => {};
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string | undefined} */
  #name;
  #timer = 0;

  constructor() {
    // A locked phone may go on answering, and its claim would then hold up the table.
    document.addEventListener("visibilitychange", () => this.#open());
    addEventListener("online", () => this.live || this.#open());
  }

  /** With no name, only a seat that is still kept will do. @param {string} name */
  join(name) {
    this.#name = name;
    this.#open();
  }

  /** @param {unknown[]} message */
  send(...message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Milliseconds from now to one of the room's ticks. @param {number} tick */
  until(tick) {
    return ((tick + this.view.skew - stamp(performance.now())) << 2) >> 2;
  }

  /** @param {number} ms */
  #openIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), ms);
  }

  #drop() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = undefined;
    this.live = false;
    socket?.close();
  }

  #open() {
    if (this.#name === undefined) return;
    this.#drop();
    this.onChange();
    if (document.hidden) return;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/seat`));
    const parts = {};
    this.#openIn(2 * SILENCE_MS);
    socket.onopen = () => {
      const key = location.hash.slice(1, 41).toUpperCase();
      this.send("hello", key, kept().token ?? "", this.#name);
    };
    socket.onmessage = (event) => socket === this.#socket && this.#take(event.data, parts);
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.#drop();
      this.#openIn(RETRY_MS);
      this.onChange();
    };
  }

  /** @param {string} text @param {Record<string, any>} parts of the view, as far as it has come */
  #take(text, parts) {
    const { n, view, more, bye } = JSON.parse(text);
    if (bye === "too_fast" || bye === "nonsense") return; // the seat is kept, and it comes back
    if (bye) {
      this.#name = undefined;
      this.view = {};
      this.#drop();
      return this.onRefusal(bye);
    }
    this.send("seen", n, stamp(performance.now()));
    this.#openIn(SILENCE_MS);
    Object.assign(parts, view);
    if (!view || more) return;
    this.view = { ...parts };
    this.#name = ""; // a seat that is taken away is not taken again unasked
    if (!this.live) this.openings++;
    this.live = true;
    this.onChange();
  }
}
