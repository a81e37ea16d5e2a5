// Spelling a claim in Snaffle, by tapping tiles or by typing.

import { button, field, find, make, say } from "./parts.js";

const ECHO_MS = 80; // between two reports of what has been typed
const MOST_LIFTED = 2;

/**
 * The tiles that have been tapped, one for each letter of the claim, until one is typed.
 * @type {{letter: string, from: string, at: number}[]}
 */
let taps = [];
/** The players' words that have been lifted into the tray, each as "SEAT:WORD:PLACE". @type {string[]} */
let lifted = [];
let echoTimer = 0;

export const claimField = () => /** @type {HTMLInputElement | null} */ (find("#word"));

/** Dim the tiles that are in the claim, and mark the words that are lifted. */
export function markTiles() {
  if (!claimField()) [taps, lifted] = [[], []];
  for (const each of document.querySelectorAll("[data-from]")) {
    const { from = "", at } = /** @type {HTMLElement} */ (each).dataset;
    const isTapped = taps.some((tap) => tap.from === from && String(tap.at) === at);
    each.classList.toggle("used", at ? isTapped : lifted.includes(from));
  }
}

/** @param {import("./link.js").Link} link */
function edited(link) {
  const text = claimField()?.value.toUpperCase() ?? "";
  const differs = taps.findIndex(({ letter }, at) => letter !== text[at]);
  if (differs >= 0) taps.length = differs;
  markTiles();
  /** @type {HTMLButtonElement} */ (find("#claim")).disabled = !text;
  find("#delete").hidden = !text;
  find("#pass").hidden = !!text;
  if (echoTimer) return;
  echoTimer = setTimeout(() => {
    echoTimer = 0;
    if (claimField()) link.send("type", claimField()?.value);
  }, ECHO_MS);
}

/** @param {HTMLInputElement} input @param {(tap: (typeof taps)[0]) => boolean} goes */
function takeBack(input, goes) {
  const letters = [...input.value.toUpperCase()];
  input.value = letters.filter((_, at) => !(taps[at] && goes(taps[at]))).join("");
  taps = taps.filter((tap) => !goes(tap));
}

/**
 * A second tap takes a letter back.
 * @param {import("./link.js").Link} link @param {string} letters @param {string} from
 */
export function tilesToTap(link, letters, from) {
  return [...letters].map((letter, at) => {
    const tile = button(".tile", letter, () => {
      const input = claimField();
      if (!input) return;
      if (tile.classList.contains("used")) {
        takeBack(input, (tap) => tap.from === from && tap.at === at);
      } else {
        if (taps.length === input.value.length) taps.push({ letter, from, at });
        input.value += letter;
      }
      edited(link);
    });
    Object.assign(tile.dataset, { from, at });
    tile.tabIndex = -1;
    return tile;
  });
}

/**
 * In a claim, a tap on it lays its tiles out at full size, in the place of any that are unused.
 * @param {import("./link.js").Link} link @param {string} word @param {string} from
 */
export function wordToLift(link, word, from) {
  const chip = button(".word", word, () => {
    const input = claimField();
    if (!input) return;
    const others = lifted.filter((each) => each !== from && taps.some((tap) => tap.from === each));
    lifted = (lifted.includes(from) ? others : [...others, from]).slice(-MOST_LIFTED);
    takeBack(input, (tap) => tap.from !== "pool" && !lifted.includes(tap.from));
    const tiles = lifted.flatMap((each) => tilesToTap(link, each.split(":")[1], each));
    find("#tray").style.setProperty("--count", String(tiles.length));
    find("#tray").replaceChildren(...tiles);
    edited(link);
  });
  Object.assign(chip.dataset, { from, word });
  return chip;
}

/** @param {import("./link.js").Link} link */
export function claim(link) {
  const used = lifted.filter((each) => taps.some((tap) => tap.from === each));
  const olds = used.map((each) => each.slice(0, each.lastIndexOf(":")));
  const text = claimField()?.value;
  if (text) link.send("claim", text, olds.join(" ").slice(0, 90));
}

/** @param {import("./link.js").Link} link */
export function claimDock(link) {
  const input = field("word", say("tap_tiles"));
  [taps, lifted] = [[], []];
  input.value = link.view.claim[1];
  input.oninput = () => edited(link);
  const erase = button("#delete", "⌫", () => {
    input.value = input.value.slice(0, -1);
    edited(link);
  });
  erase.setAttribute("aria-label", say("snaffle.delete"));
  const pass = button("#pass", say("pass"), () => link.send("claim", "", ""));
  const enter = button("#claim.main.wide", say("claim"), () => claim(link));
  queueMicrotask(() => claimField() && edited(link));
  return [make("#tray"), input, make(".row", pass, erase, enter)];
}
