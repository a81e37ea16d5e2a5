// The keys on the glass: a keyboard in two halves, the screen's hints as buttons, and PICK.

import { button, find, make } from "./dom.js";
import { SITE } from "./site.js";
import { say } from "./texts.js";

// Hints that name several keys at once, such as 1-4, or one that is on the glass.
const NO_BUTTON = /^(.-.|UPDOWN|LEFTRIGHT|PICK|DELETE)$/;

// The left half and the right. FLIP changes between letters and signs, and _ is a place for one
// of a language's own letters.
const LETTERS = [
  "Q W E R T  A S D F G  FLIP Z X C V  BREAK LEFT RIGHT",
  "Y U I O P  H J K L _  B N M DELETE  UP DOWN ENTER",
];
const SIGNS = [
  "1 2 3 4 5  _ _ _ _ +  FLIP SPACE SPACE  BREAK LEFT RIGHT",
  "6 7 8 9 0  = _ _ _ _  HELP _ _ DELETE  UP DOWN ENTER",
];
/** @type {Record<string, [cap: string, size: string, name?: import("./texts.js").Name]>} */
const NAMED = {
  BREAK: ["Esc", "wide"],
  ENTER: ["Enter", "wide"],
  DELETE: ["⌫", "wide", "keyDelete"],
  SPACE: ["␣", "wide", "keySpace"],
  LEFT: ["←", "roomy"],
  RIGHT: ["→", "roomy"],
  UP: ["↑", "roomy"],
  DOWN: ["↓", "roomy"],
  HELP: ["?", ""],
};

/**
 * A key acts as it is touched. A screen reader or a keyboard only clicks it.
 * @param {HTMLElement} key @param {(time: number) => void} down @param {(time: number) => void} up
 */
function actOnTouch(key, down, up = () => {}) {
  let touched = false;
  key.addEventListener("pointerdown", (event) => {
    touched = true;
    key.classList.add("down");
    key.setPointerCapture(event.pointerId);
    down(event.timeStamp);
  });
  key.addEventListener("lostpointercapture", (event) => {
    key.classList.remove("down");
    up(event.timeStamp);
  });
  key.addEventListener("keydown", () => (touched = false));
  key.addEventListener("click", (event) => {
    if (!touched && !event.detail) for (const act of [down, up]) act(event.timeStamp);
    touched = false;
  });
}

export class Thumbs {
  #board;
  #layer = LETTERS;
  /** @type {string[]} */
  #ownLetters = [];
  /** @type {string[]} those too that a name may have */
  #moreLetters = [];
  #shown = { keys: "", hints: "", seats: "" };

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {import("./firmware.js").Reading} reading */
  follow({ words, language, letters, hints }) {
    const spelled = Object.values(SITE.spellings[words] ?? {}).join("");
    this.#ownLetters = [...new Set(spelled.replace(/[A-Z]/g, ""))];
    this.#moreLetters = [...new Set([...this.#ownLetters, ...letters])];
    if (this.#changes("keys", [words, language, this.#moreLetters])) {
      this.#layKeys();
    }
    if (this.#changes("hints", hints)) {
      const usable = hints.filter(({ code }) => !NO_BUTTON.test(code));
      const made = usable.map(({ code, text }) => {
        const chip = button(text, ({ timeStamp }) => {
          this.#board.point("press_hint", [code], timeStamp);
        });
        chip.dataset.code = code;
        return chip;
      });
      find("#hints").replaceChildren(...made);
    }
  }

  /** @param {"keys" | "hints" | "seats"} part @param {unknown} state */
  #changes(part, state) {
    const before = this.#shown[part];
    this.#shown[part] = JSON.stringify(state);
    return this.#shown[part] !== before;
  }

  #layKeys() {
    const own = this.#layer === LETTERS ? [this.#ownLetters[0] ?? "HELP"] : [...this.#moreLetters];
    ["#left-keys", "#right-keys"].forEach((half, side) => {
      const codes = this.#layer[side]
        .split(/ +/)
        .map((code) => (code === "_" ? own.shift() : code));
      find(half).replaceChildren(...codes.map((code) => (code ? this.#key(code) : make("span"))));
    });
  }

  /** @param {string} code */
  #key(code) {
    const flipped = this.#layer === SIGNS;
    const [cap, size, name] = NAMED[code] ?? [code === "FLIP" ? (flipped ? "ABC" : "123") : code];
    const key = make("button", cap);
    key.dataset.code = code;
    key.className = code.length > 1 ? `named ${size ?? ""}` : "";
    key.tabIndex = -1; // whoever has a Tab key has these too
    if (name) key.ariaLabel = say(name);
    if (code !== "FLIP") actOnTouch(key, (time) => this.#board.tap([code], time, "TYPED"));
    else {
      key.addEventListener("click", () => {
        this.#layer = flipped ? LETTERS : SIGNS;
        this.#layKeys();
      });
    }
    return key;
  }

  /** @param {import("./firmware.js").News["seats"]} seats */
  seat(seats) {
    if (!this.#changes("seats", seats)) return;
    const board = this.#board;
    const made = seats.flatMap((player, seat) => {
      if (!player) return [];
      const [key, code] = [make("button", "PICK ", make("small", player.name)), `PICK${seat + 1}`];
      const rgb = board.display.palette[player.colour].toString(16).padStart(6, "0");
      key.id = code.toLowerCase();
      key.style.setProperty("--seat", `#${rgb}`);
      actOnTouch(
        key,
        (time) => board.key(code, code, time, true),
        (time) => board.key(code, code, time, false),
      );
      return [key];
    });
    find("#picks").replaceChildren(...made);
  }
}
