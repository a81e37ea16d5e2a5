// A seat at Snaffle: the pool, everybody's words, PICK, and tiles to tap.

import { stamp } from "./link.js";
import { button, field, find, make, part, say, tilesOf } from "./parts.js";

/** @typedef {import("./link.js").Link} Link */

// Pixels: of a tile in the pool, and of one in a word.
const SIDES = [
  [54, 44],
  [44, 38],
  [40, 32],
  [36, 28],
  [32, 24],
  [28, 21],
];
const ECHO_MS = 80; // between two reports of what has been typed

/** The tiles that have been tapped, one for each letter of the claim, while none has been typed. */
/** @type {{letter: string, place: string, word: string}[]} */
let taps = [];
let echoTimer = 0;

const claimField = () => /** @type {HTMLInputElement | null} */ (find("#word"));

/** @param {Link} link */
function edited(link) {
  const text = claimField()?.value.toUpperCase() ?? "";
  const differs = taps.findIndex(({ letter }, at) => letter !== text[at]);
  if (differs >= 0) taps.length = differs;
  for (const tile of document.querySelectorAll("button.tile")) {
    const isUsed = taps.some(({ place }) => place === tile.getAttribute("data-place"));
    tile.classList.toggle("used", isUsed);
  }
  /** @type {HTMLButtonElement} */ (find("#claim")).disabled = !text;
  find("#delete").hidden = !text;
  find("#pass").hidden = !!text;
  if (echoTimer) return;
  echoTimer = setTimeout(() => {
    echoTimer = 0;
    if (claimField()) link.send("type", claimField()?.value);
  }, ECHO_MS);
}

/** A second tap takes the letter back. @param {Link} link @param {(typeof taps)[0]} tap */
function tapTile(link, tap) {
  const input = claimField();
  if (!input) return;
  const at = taps.findIndex(({ place }) => place === tap.place);
  const letters = [...input.value.toUpperCase()];
  if (at >= 0) {
    taps.splice(at, 1);
    letters.splice(at, 1);
  } else {
    if (taps.length === letters.length) taps.push(tap);
    letters.push(tap.letter);
  }
  input.value = letters.join("");
  edited(link);
}

/** @param {Link} link @param {string} letters @param {string} place @param {string} word */
function tilesToTap(link, letters, place, word = "") {
  return [...letters].map((letter, at) => {
    const tap = { letter, word, place: `${place}-${at}` };
    const tile = button(".tile", letter, () => tapTile(link, tap));
    tile.dataset.place = tap.place;
    tile.tabIndex = -1;
    return tile;
  });
}

/** @param {Link} link */
function claim(link) {
  const words = new Map(taps.map(({ place, word }) => [place.split("-")[0], word]));
  const tapped = [...words.values()].filter((word) => word).slice(0, 2);
  const text = claimField()?.value;
  if (text) link.send("claim", text, tapped.join(" ").slice(0, 90));
}

/** @param {Link} link @param {Event} event */
function pick(link, event) {
  link.send("pick", link.view.race, stamp(event.timeStamp));
  find("#pick").classList.add("held");
  setTimeout(() => find("#pick")?.classList.remove("held"), 400);
}

/** @param {Link} link */
function drawOrFinish(link) {
  if (link.view.left) link.send("draw", link.view.left);
  else link.send("finish");
}

/** @param {Link} link @param {boolean} valid */
const vote = (link, valid) => link.send("vote", link.view.race, valid);

/** @param {Link} link */
function claimDock(link) {
  const input = field("word", say("tap_tiles"));
  taps = [];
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
  return [input, make(".row", pass, erase, enter)];
}

/** @param {Link} link */
function voteDock(link) {
  const {
    seat,
    claim,
    vote: [ruling, , , votes],
  } = link.view;
  const [isMine, stands] = [claim[0] === seat, ruling === true];
  const yes = button("#yes.yes", say(isMine ? "insist" : "accept"), () => vote(link, true));
  const against = isMine ? "withdraw" : stands ? "challenge" : "reject";
  const no = button("#no.no", say(against), () => vote(link, false));
  yes.disabled = votes[seat] === true;
  no.disabled = votes[seat] === false;
  if (!(isMine && stands)) return [make(".row", no, yes)];
  no.className = "quiet";
  return [make("div"), no];
}

/** @param {Link} link */
function drawDock(link) {
  const { seat, stage, race, claim, choices, vote, left, turn, players } = link.view;
  const isMine = claim?.[0] === seat;
  if (seat < 0) {
    part("#dock", "watching", () => [make("p.quiet.middle", say("watching"))]);
  } else if (stage === "typing" && isMine) {
    part("#dock", [stage, race], () => claimDock(link));
  } else if (stage === "choosing" && isMine) {
    part("#dock", [stage, choices], () => {
      const ways = choices.map((/** @type {string[]} */ [word, owner], /** @type {number} */ at) =>
        button(".main", `${word} (${owner})`, () => link.send("choose", at)),
      );
      return [
        make(".row", ...ways),
        button("", say("snaffle.back"), () => link.send("choose", choices.length)),
      ];
    });
  } else if (stage === "judging") {
    part("#dock", [stage, race, vote[0], vote[3][seat]], () => voteDock(link));
  } else {
    part("#dock", "racing", () => {
      const racing = button("#pick.main.wide", "PICK", (event) => pick(link, event), "pointerdown");
      racing.onclick = (event) => event.detail || pick(link, event); // a screen reader's
      return [
        make(
          ".row",
          button("#draw", "", () => drawOrFinish(link)),
          racing,
        ),
      ];
    });
    const [draw, racing] = /** @type {HTMLButtonElement[]} */ ([find("#draw"), find("#pick")]);
    racing.disabled = stage !== "open";
    draw.disabled = racing.disabled || (left ? turn !== seat : players[seat][4]);
    draw.textContent = say(left === 0 ? "finish" : "draw");
  }
}

/** @param {Link} link @returns {string[]} */
function newsOf(link) {
  const { seat, stage, claim, margin, vote, news, turn, players } = link.view;
  /** @param {number} at */
  const name = (at) => players[at][0];
  if (stage === "paused") return [say("snaffle.paused")];
  if (stage === "open") {
    const next = turn < 0 ? say("snaffle.store_empty") : say("turn", name(turn));
    return [
      news ? say(news[0], ...news.slice(1)) : say("how"),
      turn === seat && seat >= 0 ? say("your_turn") : next,
    ];
  }
  if (stage === "judging") {
    const [ruling, deadline, challenger] = vote;
    const seconds = Math.max(1, Math.ceil(link.until(deadline) / 1000));
    if (ruling !== null) return [say(ruling ? "stands_in" : "falls_in", seconds)];
    return [challenger < 0 ? "" : say("challenges", name(challenger)), say("vote_in", seconds)];
  }
  const [rival, ms, doubt] = margin;
  const won = rival < 0 ? "snaffle.picked" : ms ? "snaffle.won_by" : "snaffle.dead_heat";
  const race = say(
    won,
    name(claim[0]),
    rival < 0 ? "" : name(rival),
    doubt ? `${ms} ± ${doubt}` : ms,
  );
  const typing =
    stage === "choosing" ? say("snaffle.which", name(claim[0])) : claim[0] === seat ? "" : claim[1];
  return [claim[2] ? `${race} (${claim[2]})` : race, typing];
}

/** @param {Link} link @param {number} seat */
function cornerOf(link, seat) {
  const [name, colour, score, isGone] = link.view.players[seat];
  /** @type {string[]} */
  const held = link.view[`words${seat}`]?.split(" ").filter(Boolean) ?? [];
  const words = held.map((marked, at) => {
    const word = marked.replace(".", ""); // which marks a child's new word
    const tiles = tilesToTap(link, word, `${seat}.${at}`, `${seat}:${word}`);
    const row = make(word === marked ? ".tiles" : ".tiles.safe", ...tiles);
    row.dataset.word = word;
    return row;
  });
  const head = make("b", make("span", isGone ? say("away", name) : name), make("span", score));
  return make(`.corner.c${colour}`, head, make(".words", ...words));
}

/** The largest tiles with which the whole table shows. @param {string} table what is on it */
function fit(table) {
  const main = find("main");
  if (main.dataset.fitted === table + innerHeight) return;
  main.dataset.fitted = table + innerHeight;
  for (const [pool, held] of SIDES) {
    main.style.setProperty("--pool", `${pool}px`);
    main.style.setProperty("--held", `${held}px`);
    if (main.scrollHeight <= main.clientHeight) return;
  }
  find("#pool").scrollIntoView({ block: "nearest" });
}

/** @param {Link} link */
export function drawSnaffle(link) {
  const { stage, players, pool = "", coming, left, verdict, race } = link.view;
  const seats = players.map((/** @type {unknown} */ _, /** @type {number} */ at) => at);
  part("main", ["snaffle", seats], () => [
    ...seats.map((/** @type {number} */ at) => make(`#seat${at}`)),
    make("#pool"),
  ]);
  part("footer", "snaffle", () => [make("section#verdict"), make("#news"), make("#dock")]);
  for (const at of seats) {
    const state = [players[at], link.view[`words${at}`]];
    part(`#seat${at}`, state, () => [cornerOf(link, at)]);
  }
  const isDue = coming && link.until(coming[1]) <= 0;
  const letters = (pool ?? "") + (isDue ? coming[0] : "");
  part("#pool", letters, () => {
    return tilesToTap(link, letters, "pool");
  });
  part("#verdict", [race, verdict], () => {
    if (!verdict) return [];
    const remarks = verdict.remarks.map(
      (/** @type {[boolean | null, import("./parts.js").Text]} */ [vote, text]) =>
        make(
          vote ? "p.good" : "p.bad",
          `${vote ? "✓" : vote === null ? "?" : "✗"} ${say(...text)}`,
        ),
    );
    const story = make("p", say(verdict.story[0], ...verdict.story.slice(1)));
    return [tilesOf(verdict.word), story, make("p.quiet", verdict.meaning), ...remarks];
  });
  const lines = newsOf(link).filter(Boolean);
  part("#news", lines, () => lines.map((line) => make("p", line)));
  drawDock(link);
  if (stage === "open")
    fit(
      JSON.stringify([letters, seats.map((/** @type {number} */ at) => link.view[`words${at}`])]),
    );
  if (!claimField()) {
    for (const tile of document.querySelectorAll(".used")) tile.classList.remove("used");
  }
  const status = stage === "paused" ? "" : say("left", left - (isDue ? 1 : 0));
  return { status, next: coming && !isDue ? link.until(coming[1]) : stage === "judging" && 250 };
}

/** Enter picks and then claims, Space draws, and Y and N vote. @param {Link} link @param {KeyboardEvent} event */
export function snaffleKey(link, event) {
  const input = claimField();
  const key = event.key.toUpperCase();
  if (input && key !== "ENTER") {
    if (key.length === 1 || key === "BACKSPACE") input.focus();
    return;
  }
  const answer = { Y: "#yes", N: "#no", " ": "#draw" }[key];
  if (!answer && key !== "ENTER") return;
  event.preventDefault();
  if (event.repeat) return;
  if (input) claim(link);
  else if (answer) find(answer)?.click();
  else if (find("#pick:enabled")) pick(link, event);
}
