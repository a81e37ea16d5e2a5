// A seat at Snaffle: the pool, everybody's words, PICK, and tiles to tap.

import { claim, claimDock, claimField, markTiles, tilesToTap, wordToLift } from "./claim.js";
import { stamp } from "./link.js";
import { button, find, make, part, say, tilesOf } from "./parts.js";

/** @typedef {import("./link.js").Link} Link */

// Pixels, from the roomiest: the side of a tile in the pool, and the height of a word.
const SIDES = [
  [54, 44],
  [46, 38],
  [42, 33],
  [38, 29],
  [34, 26],
  [30, 23],
];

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

/** It lies where no other button comes after it, since it may go at any moment. @param {Link} link */
function ballot(link) {
  const { seat, race, claim, vote } = link.view;
  const [isMine, stands, chosen] = [claim[0] === seat, vote[0] === true, vote[3][seat]];
  const labels = isMine ? ["withdraw", "insist"] : [stands ? "challenge" : "reject", "accept"];
  const [no, yes] = [false, true].map((valid, at) => {
    const label = (chosen === valid ? "✓ " : "") + say(labels[at]);
    const answer = button(valid ? "#yes.yes" : "#no.no", label, () =>
      link.send("vote", race, valid),
    );
    if (chosen === !valid || (isMine && stands)) answer.className = "quiet";
    return answer;
  });
  return isMine && stands ? [no] : [no, yes];
}

/** @param {Link} link */
function drawDock(link) {
  const { seat, stage, race, claim, choices, left, turn, players } = link.view;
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
  const waiting = say("waiting_for", link.view.awaited?.map(name).join(", "));
  if (stage === "open") {
    const empty = players[seat]?.[4] ? waiting : say("snaffle.store_empty");
    const next = turn < 0 ? empty : say("turn", name(turn));
    return [
      news ? say(news[0], ...news.slice(1)) : say("how"),
      turn === seat && seat >= 0 ? say("your_turn") : next,
    ];
  }
  if (stage === "judging") {
    const [ruling, deadline, challenger] = vote;
    const seconds = Math.max(1, Math.ceil(link.until(deadline) / 1000));
    if (ruling !== null) return [say(ruling ? "stands_in" : "falls_in", seconds)];
    const counts = [true, false].map(
      (way) => vote[3].filter((/** @type {unknown} */ each) => each === way).length,
    );
    const question = challenger < 0 ? say("does_it_count") : say("challenges", name(challenger));
    return [`${question} ${say("tally_of_votes", ...counts)}`, `${waiting} (${seconds} s)`];
  }
  const [rival, ms, doubt] = margin;
  const won = rival < 0 ? "snaffle.picked" : ms ? "snaffle.won_by" : "snaffle.dead_heat";
  const race = say(
    won,
    name(claim[0]),
    rival < 0 ? "" : name(rival),
    doubt ? `${ms} ± ${doubt}` : ms,
  );
  const typed = claim[0] === seat ? say("to_steal") : claim[1];
  const typing = stage === "choosing" ? say("snaffle.which", name(claim[0])) : typed;
  return [claim[2] ? `${race} (${claim[2]})` : race, typing];
}

/** @param {Link} link @param {number} seat */
function cornerOf(link, seat) {
  const [name, colour, score, isGone] = link.view.players[seat];
  /** @type {string[]} */
  const held = link.view[`words${seat}`]?.split(" ").filter(Boolean) ?? [];
  const words = held.map((marked, at) => {
    const word = marked.replace(".", ""); // which marks a child's new word
    const chip = wordToLift(link, word, `${seat}:${word}:${at}`);
    chip.classList.toggle("safe", word !== marked);
    return chip;
  });
  const head = make("b", isGone ? say("away", name) : name, make("span", score));
  return make(`.corner.c${colour}`, head, ...words);
}

/** The largest tiles with which the whole table shows. @param {string} table what is on it */
function fit(table) {
  const main = find("main");
  if (main.dataset.fitted === table + innerHeight) return;
  main.dataset.fitted = table + innerHeight;
  for (const [pool, held] of SIDES) {
    main.style.setProperty("--pool", `${pool}px`);
    main.style.setProperty("--held", `${held}px`);
    const boxes = [main, find("#corners"), find("#pool")];
    if (boxes.every((box) => box.scrollHeight <= box.clientHeight + 1)) return;
  }
}

/** @param {Link} link */
export function drawSnaffle(link) {
  const { stage, players, pool = "", coming, left, verdict, race } = link.view;
  const seats = players.map((/** @type {unknown} */ _, /** @type {number} */ at) => at);
  part("main", ["snaffle", seats], () => [
    make("#corners", ...seats.map((/** @type {number} */ at) => make(`#seat${at}`))),
    make("#pool"),
  ]);
  part("footer", "snaffle", () => [
    make("section#verdict"),
    make("#ballot.row"),
    make("#news"),
    make("#dock"),
  ]);
  for (const at of seats) {
    const state = [players[at], link.view[`words${at}`]];
    part(`#seat${at}`, state, () => [cornerOf(link, at)]);
  }
  const isDue = coming && link.until(coming[1]) <= 0;
  const letters = (pool ?? "") + (isDue ? coming[0] : "");
  part("#pool", letters, () => tilesToTap(link, letters, "pool"));
  part("#verdict", [race, verdict], () => {
    if (!verdict) return [];
    const remarks = verdict.remarks.map(
      (/** @type {[boolean | null, import("./parts.js").Text]} */ [vote, text]) =>
        make(
          vote ? "p.good" : "p.bad",
          `${vote ? "✓" : vote === null ? "?" : "✗"} ${say(...text)}`,
        ),
    );
    find("#verdict").style.setProperty("--count", verdict.word.length);
    const story = make("p", say(verdict.story[0], ...verdict.story.slice(1)));
    return [tilesOf(verdict.word), story, make("p.quiet", verdict.meaning), ...remarks];
  });
  const { seat, vote } = link.view;
  const isVoting = seat >= 0 && stage === "judging";
  part("#ballot", isVoting && [race, vote[0], vote[3][seat]], () => (isVoting ? ballot(link) : []));
  const lines = newsOf(link).filter(Boolean);
  part("#news", lines, () => lines.map((line) => make("p", line)));
  drawDock(link);
  if (stage === "open")
    fit(
      JSON.stringify([letters, seats.map((/** @type {number} */ at) => link.view[`words${at}`])]),
    );
  markTiles();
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
