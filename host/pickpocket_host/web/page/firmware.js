// MicroPython with the firmware in it, and the types of what crosses to onpage/console.py.

import { loadMicroPython } from "./micropython.js";
import { obtainAll, SITE } from "./site.js";

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Rect
 * @typedef {[left: number, top: number, right: number, bottom: number]} Edges
 * @typedef {[code: string, base: string, at: number, down: boolean, repeat: boolean]} KeyEvent
 * @typedef {Record<string, string>} Files in base 64, by their paths on a board
 *
 * @typedef {[width: number, height: number, finger: number]} Shape as onboard/shaping.py takes it
 * @typedef {{palette: number[], words: string, returning: boolean}} Start
 * @typedef {object} Setup
 * @property {number} seed
 * @property {Shape} shape
 * @property {readonly string[]} languages the browser's, from the most wanted
 * @property {boolean} family whether that setting is on until somebody changes it
 * @property {string[]} files from `give`
 * @property {string[]} words the names of the site's files of words
 *
 * @typedef {object} State
 * @property {boolean} home whether no game is open
 * @property {boolean} top whether there is no screen to go back to
 * @property {boolean} playing
 * @property {boolean} awake whether something goes on with no key pressed
 * @property {boolean} spells whether the screen takes words, even if it needs no keys for that
 * @property {"" | "letters" | "digits" | "code"} typing what it needs keys for
 * @property {({name: string, colour: number} | null)[]} seats during a race; null is a computer
 *
 * @typedef {object} News what came of a step
 * @property {number} wait milliseconds until the next is due
 * @property {boolean} [changed] whether the screen or its hints are others than were last read
 * @property {State} [state] unless it is between two screens
 * @property {string[]} [fonts] by their numbers, if there is a new display list in FRAME
 * @property {number[]} [tune] hertz and milliseconds in turn
 * @property {string[]} [written] saves, for `take`
 * @property {string[]} [removed]
 * @property {string} [wanted] a file that play can go on without
 * @property {{game: string, words: string}} [absent] a game that waits for its dictionary
 *
 * @typedef {{rect: Rect, codes: string[], label: string, chosen: boolean}} Target
 * @typedef {{code: string, text: string}} Hint
 * @typedef {object} Reading the screen, described
 * @property {string} name
 * @property {string} language of its texts
 * @property {string} words the dictionary in use
 * @property {string} chosen the player's own, which that of a link may not be
 * @property {string} back the key that goes up one screen
 * @property {string} letters those beyond Z that it takes
 * @property {string[]} lines
 * @property {Target[]} buttons
 * @property {Hint[]} hints
 * @property {[line: string, code: string]} share
 *
 * @typedef {{files?: string[], refusal: import("./texts.js").Name, place?: string}} Backup
 *
 * @typedef {"press" | "press_hint" | "drag" | "release" | "hover" | "wheel"} Action
 * @typedef {object} Commands
 * @property {(setup: Setup, now: number, calendar: number[]) => Start} start
 * @property {(shape: Shape) => null} reshape
 * @property {() => null} welcome_back
 * @property {(game: string, words: string) => null} open_game
 * @property {(now: number, calendar: number[], events: KeyEvent[]) => News} step
 * @property {() => Reading} read
 * @property {(now: number, action: Action, values: (number | string)[]) => string[]} point
 * @property {() => null} refresh
 * @property {() => null} rest
 * @property {(calm: boolean) => null} prefer_calm
 * @property {(code: string) => boolean} is_code
 * @property {(words: string, link: string) => null} open_link
 * @property {() => string[]} back_up the members of its zip, for `takeBytes`
 * @property {(members: string[]) => Backup} read_backup
 */

export const FRAME = "/frame";
export const FETCHED = "/fetched";

const CROSSING = "/crossing";
const PIECE = 8192; // bytes, of which a call can take only so many
const HEAP_BYTES = 6 << 20;
const STACK_WORDS = 16 << 10;
// Without .frozen on the path, the modules written in C are not hidden by slower ones in Python.
const START = `
import sys
sys.path[:] = [""]
import pickpocket
sys.path[:] = ["/p/lib"]
from pickpocket_host.web.onpage.console import call
`;

export class Firmware {
  #call;

  /** @param {import("./micropython.js").MicroPython} python */
  constructor(python) {
    this.files = python.FS;
    python.runPython(START);
    this.#call = python.globals.get("call");
  }

  /** @param {import("./site.js").Progress} progress */
  static async load(progress) {
    const names = ["micropython.wasm", "pickpocket.mpy", "pickpocket.pack"];
    const entries = names.map((name) => SITE.binaries[name]);
    const [wasm, loader, pack] = await obtainAll(entries, progress);
    const url = URL.createObjectURL(new Blob([wasm], { type: "application/wasm" }));
    const python = await loadMicroPython({ url, heapsize: HEAP_BYTES, pystack: STACK_WORDS });
    URL.revokeObjectURL(url);
    python.FS.writeFile("/pickpocket.mpy", loader);
    python.FS.writeFile("/pickpocket.pack", pack);
    python.FS.mkdir(FETCHED);
    return new Firmware(python);
  }

  /** Lay files out for the next call. @param {Record<string, Uint8Array>} files */
  giveBytes(files) {
    return Object.entries(files).map(([path, bytes], number) => {
      this.files.writeFile(CROSSING + number, bytes);
      return path;
    });
  }

  /** The files that the last call laid out. @param {string[]} paths */
  takeBytes(paths) {
    return Object.fromEntries(paths.map((path, at) => [path, this.files.readFile(CROSSING + at)]));
  }

  /** @param {Files} files */
  give(files) {
    const decoded = Object.entries(files).map(([path, text]) => {
      return [path, Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))];
    });
    return this.giveBytes(Object.fromEntries(decoded));
  }

  /** @param {string[]} paths @returns {Files} */
  take(paths) {
    const encoded = Object.entries(this.takeBytes(paths)).map(([path, bytes]) => {
      let text = "";
      for (let at = 0; at < bytes.length; at += PIECE) {
        text += String.fromCharCode(...bytes.subarray(at, at + PIECE));
      }
      return [path, btoa(text)];
    });
    return Object.fromEntries(encoded);
  }

  /**
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Parameters<Commands[Name]>} values
   * @returns {ReturnType<Commands[Name]>}
   */
  call(name, ...values) {
    return JSON.parse(this.#call(JSON.stringify([name, ...values])));
  }
}
