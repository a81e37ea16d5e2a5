// Links to a lattice, coming in and going out. They lie after the #, so no server sees them.

import { button, find, make } from "./dom.js";
import { ask, openDialog } from "./messages.js";
import { HOME, SITE } from "./site.js";
import { readSave, remember } from "./store.js";
import { say } from "./texts.js";

const LONGEST = 300;
const RULES = ["way", "seconds", "shortest", "day"]; // which the firmware reads, behind the code
const QUOTED = 60; // characters of a bad link
const COPIED_MS = 4000;
const ASIDE = /^\/saves\/lattice-game-(.+)\+\.sav$/; // a link's game, with its dictionary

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
  const isReadable = isWhole && text.length <= LONGEST;
  if (!isReadable || !(link === "daily" || board.firmware.call("is_code", link))) {
    await ask(say("badLink", `#${text.slice(0, QUOTED)}`), "close");
  } else if (!(image in SITE.words || `/words/${image}` in board.store.files)) {
    await ask(say("linkWords", dictionary), "close");
  } else if (!(image in SITE.words) || (await words.need(image))) {
    board.firmware.call("open_link", dictionary, link + rules.join(""));
    remember("link", text); // so that a reload goes on with its game
  }
  board.release();
}

/**
 * The main menu has a button for the games of links, which follows such a link again.
 * @param {import("./board.js").Board} board @param {import("./words.js").Words} words
 * @param {import("./firmware.js").Reading} reading
 */
export function offerLinkedGames(board, words, reading) {
  const saves = reading.name === "MainMenu" ? Object.entries(board.store.files) : [];
  const games = saves.flatMap(([path, text]) => {
    const dictionary = ASIDE.exec(path)?.[1];
    const code = dictionary && /** @type {{code?: string} | undefined} */ (readSave(text))?.code;
    return code ? [new URLSearchParams({ lattice: code, words: dictionary })] : [];
  });
  find("#linked").hidden = !games.length;
  find("#linked").onclick = async () => {
    const link = games.length > 1 ? await chooseAmong(games) : String(games[0]);
    if (link) followLink(board, words, link);
  };
}

/** By their dictionaries. Gives the link, or "". @param {URLSearchParams[]} games */
async function chooseAmong(games) {
  let link = "";
  const choices = make("div");
  choices.className = "choices";
  const { dialog, answer } = openDialog(say("linkedGame"), ["cancel"], choices);
  for (const game of games) {
    const choose = () => {
      link = String(game);
      dialog.close();
    };
    choices.append(button(game.get("words")?.toUpperCase() ?? "", choose));
  }
  await answer;
  return link;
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
  // Its game is over, or the firmware has refused it.
  if (reading.share[0] || reading.name === "Notice") remember("link", "");
  find("#share").hidden = !reading.share[0];
  find("#share").onclick = () => share(reading);
}
