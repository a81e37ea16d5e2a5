// Links to a lattice, coming in and going out. They lie after the #, so no server sees them.

import { find, make } from "./dom.js";
import { ask } from "./messages.js";
import { HOME, SITE } from "./site.js";
import { remember } from "./store.js";
import { say } from "./texts.js";

const LONGEST = 300;
const RULES = ["way", "seconds", "shortest", "day"]; // which the firmware reads, behind the code
const QUOTED = 60; // characters of a bad link
const COPIED_MS = 4000;

/**
 * @param {import("./board.js").Board} board @param {import("./words.js").Words} words
 * @param {string} text from behind the #
 */
export async function followLink(board, words, text) {
  if (!text) return;
  const fields = new URLSearchParams(text);
  // Messengers take the end of a sentence for part of a link.
  const field = (/** @type {string} */ name) => fields.get(name)?.replace(/^\s+|[\s.,!)]+$/g, "");
  const code = (field("lattice") ?? "").replace(/[ -]/g, "").toUpperCase();
  const link = code === "DAILY" ? "daily" : code;
  const rules = RULES.filter((name) => fields.has(name)).map((name) => `&${name}=${field(name)}`);
  const dictionary = field("words") || board.read().chosen;
  const image = `${dictionary}.ppd`;
  board.hold();
  const isWhole = /^\p{L}+$/u.test(link) && rules.every((rule) => /^&\w+=[a-z\d-]+$/.test(rule));
  if (!isWhole || text.length > LONGEST) {
    await ask(say("badLink", `#${text.slice(0, QUOTED)}`), "close");
  } else if (!(image in SITE.words || `/words/${image}` in board.store.files)) {
    await ask(say("linkWords", dictionary), "close");
  } else if (!(image in SITE.words) || (await words.need(image))) {
    board.firmware.call("open_link", dictionary, link + rules.join(""));
    remember("link", text); // so that a reload goes on with its game
  }
  board.release();
}

/** @param {import("./firmware.js").Reading} reading */
async function share({ share: [text, link], words }) {
  const url = link ? `${HOME}#lattice=${link}&${new URLSearchParams({ words })}` : HOME.href;
  try {
    return await navigator.share({ text, url });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(`${text}\n${url}`);
  } catch {
    return ask(`${text}\n${url}`, "close"); // to be copied by hand
  }
  find("#news").append(make("p", say("copied")));
  find("#share").textContent = say("copied");
  setTimeout(() => (find("#share").textContent = say("share")), COPIED_MS);
}

/** @param {import("./firmware.js").Reading} reading */
export function offerSharing(reading) {
  if (reading.share[0]) remember("link", ""); // its game is over
  find("#share").hidden = !reading.share[0];
  find("#share").onclick = () => share(reading);
}
