// What lies under the thumbs: keys while something can be typed, and PICK buttons in a race.
// Both take the same room, so a claim never changes the picture's shape.

import { display } from "./display.js";
import { find, icon, make } from "./dom.js";
import { SITE } from "./site.js";
import { say } from "./texts.js";

/** @typedef {import("./firmware.js").State} State */

// Each row has a half for either thumb. FLIP changes between letters and signs, and _ is a place
// for one of a language's own letters.
const LETTERS = ["Q W E R T|Y U I O P", "A S D F G|H J K L _", "FLIP Z X C V|B N M DELETE"];
const SIGNS = ["1 2 3 4 5|6 7 8 9 0", "_ _ _ +|= _ _ _", "FLIP SPACE|ENTER DELETE"];
/** @type {Record<string, [cap: string, name?: import("./texts.js").Name]>} */
const NAMED = { ENTER: ["Enter"], DELETE: ["", "keyDelete"], SPACE: ["", "keySpace"] };
const RIVALS_MS = 250; // for which the PICK buttons outlast a race, for those who came second
const REACTION_MS = 400; // from a change, within which a touch was meant for what was there before

export class Deck {
  #board;
  #layer = LETTERS;
  /** @type {string[]} */
  #ownLetters = [];
  /** @type {string[]} those too that a name may have */
  #moreLetters = [];
  #shown = { keys: "", seats: "", typing: "", kind: "" };
  #changedAt = -Infinity;
  #timer = 0;
  #asked = false; // whether the player wants keys where a finger would do
  /** @type {State | undefined} */
  #state;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    find("#toggle-keys").onclick = () => {
      this.#asked = !this.#asked;
      find("#toggle-keys").setAttribute("aria-pressed", String(this.#asked));
      if (this.#state) this.follow(this.#state);
    };
  }

  /** @param {"keys" | "seats" | "typing" | "kind"} part @param {unknown} state */
  #changes(part, state) {
    const before = this.#shown[part];
    this.#shown[part] = JSON.stringify(state);
    return this.#shown[part] !== before;
  }

  /** @param {State} state */
  follow(state) {
    this.#state = state;
    const { typing, spells, seats } = state;
    const optional = spells && !typing && !seats.length;
    find("#toggle-keys").hidden = !optional;
    if (this.#changes("seats", seats)) this.#layPicks(seats);
    if (this.#changes("typing", typing) && typing)
      this.#layKeys(typing === "digits" ? SIGNS : LETTERS);
    const kind = typing || (optional && this.#asked) ? "keys" : seats.some(Boolean) ? "picks" : "";
    if (!this.#changes("kind", kind)) return;
    const { dataset } = document.body;
    this.#changedAt = performance.now();
    clearTimeout(this.#timer);
    if (dataset.deck === "picks" && kind === "keys") {
      this.#timer = setTimeout(() => (dataset.deck = kind), RIVALS_MS);
    } else dataset.deck = kind;
  }

  /** @param {import("./firmware.js").Reading} reading */
  spell({ words, language, letters }) {
    const spelled = Object.values(SITE.spellings[words] ?? {}).join("");
    this.#ownLetters = [...new Set(spelled.replace(/[A-Z]/g, ""))];
    this.#moreLetters = [...new Set([...this.#ownLetters, ...letters])];
    if (this.#changes("keys", [words, language, this.#moreLetters])) this.#layKeys(this.#layer);
  }

  /**
   * It acts as it is touched. A screen reader or a keyboard only clicks it.
   * @param {HTMLElement} key @param {"keys" | "picks"} kind
   * @param {(time: number) => void} down @param {(time: number) => void} up
   */
  #actOnTouch(key, kind, down, up = () => {}) {
    let touched = false;
    key.addEventListener("pointerdown", (event) => {
      touched = true;
      const isNew = this.#shown.kind === JSON.stringify(kind);
      if (isNew && event.timeStamp - this.#changedAt < REACTION_MS) return;
      key.classList.add("down");
      down(event.timeStamp);
      const done = new AbortController(); // the key may be gone by the time that it is let go
      for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
        const letGo = (/** @type {PointerEvent} */ { pointerId, timeStamp }) => {
          if (pointerId !== event.pointerId) return;
          done.abort();
          key.classList.remove("down");
          up(timeStamp);
        };
        addEventListener(type, letGo, { signal: done.signal });
      }
    });
    key.addEventListener("keydown", () => (touched = false));
    key.addEventListener("click", (event) => {
      if (!touched && !event.detail) for (const act of [down, up]) act(event.timeStamp);
      touched = false;
    });
  }

  /** @param {string[]} layer */
  #layKeys(layer) {
    this.#layer = layer;
    const own = [...(layer === LETTERS ? this.#ownLetters : this.#moreLetters)];
    const half = (/** @type {string} */ codes) => {
      const present = codes
        .split(" ")
        .flatMap((code) => (code === "_" ? (own.shift() ?? []) : code));
      return make("div", ...present.map((code) => this.#key(code)));
    };
    find("#keys").replaceChildren(...layer.map((row) => make("div", ...row.split("|").map(half))));
  }

  /** @param {string} code */
  #key(code) {
    const flipped = this.#layer === SIGNS;
    const [cap, name] = NAMED[code] ?? [code === "FLIP" ? (flipped ? "ABC" : "123") : code];
    const key = make("button", code === "DELETE" ? icon(code) : name ? say(name) : cap);
    key.dataset.code = code;
    key.className = code.length > 1 ? "named" : "";
    key.tabIndex = -1; // whoever has a Tab key has these too
    if (name) key.setAttribute("aria-label", say(name));
    this.#actOnTouch(key, "keys", (time) => {
      if (code === "FLIP") this.#layKeys(flipped ? LETTERS : SIGNS);
      else this.#board.tap([code], time, "TYPED");
    });
    return key;
  }

  /** Three or four people have a corner each. Fewer sit side by side. @param {State["seats"]} seats */
  #layPicks(seats) {
    const keys = seats.map((player, seat) => (player ? [this.#pick(player, seat)] : []));
    const people = keys.flat().length;
    find("#far-picks").replaceChildren(...(people > 2 ? keys.slice(0, 2).flat() : []));
    find("#near-picks").replaceChildren(...(people > 2 ? keys.slice(2).reverse() : keys).flat());
    const seat = seats.findIndex(Boolean);
    const alone = people === 1 && seats[seat];
    if (!alone) return;
    const twin = this.#pick(alone, seat); // for the other thumb, on a phone's side
    twin.id = "twin-pick";
    find("#near-picks").append(twin);
  }

  /** @param {{name: string, colour: number}} player @param {number} seat */
  #pick(player, seat) {
    const [key, code] = [make("button", "PICK", make("small", player.name)), `PICK${seat + 1}`];
    key.id = code.toLowerCase();
    key.style.setProperty("--seat", display.palette[player.colour]);
    this.#actOnTouch(
      key,
      "picks",
      (time) => this.#board.key(code, code, time, true),
      (time) => this.#board.key(code, code, time, false),
    );
    return key;
  }
}
