// A seat at Lattice: the letters to trace, and one's own words.

import { button, field, find, gathered, keep, kept, make, part, say } from "./parts.js";

/** @typedef {import("./link.js").Link} Link */

const REACH = 0.42; // of a tile's side, from its middle: a diagonal stroke misses its neighbours
const STRIDE = 4; // pixels between the places that are tried along a quick stroke
const MOST_UNANSWERED = 4;
const SEND_MS = 60; // between words, which is within the room's limit

/** @type {number[]} */
let path = [];
let message = ["", ""]; // its class and its text

/**
 * The round's words that were taken or are yet to be answered. They outlast a reload, and whichever
 * the room lacks is sent again: so neither a lost link nor the table's power cut loses one.
 */
const outbox = {
  round: "",
  /** @type {string[]} */
  words: [],
  /** @type {Map<number, string>} */
  unanswered: new Map(),
  /** @type {Set<string>} */
  answered: new Set(),
  opening: "",
  number: Date.now() % 1e9,
  sentAt: 0,
};

const wordField = () => /** @type {HTMLInputElement | null} */ (find("#word"));

/** True if some word is still to be sent. @param {Link} link */
function post(link) {
  const { round, replies, stage, shortest } = link.view;
  if (outbox.round !== String(round)) {
    outbox.round = String(round);
    outbox.words = (kept().round === outbox.round && kept().words) || [];
    message = ["", ""];
  }
  const opening = [outbox.round, link.openings, stage === "paused"].join();
  if (outbox.opening !== opening) {
    Object.assign(outbox, { opening, unanswered: new Map(), answered: new Set() });
  }
  for (const [number, echo, refusal, points] of replies ?? []) {
    const word = outbox.unanswered.get(number);
    if (word === undefined) continue;
    outbox.unanswered.delete(number);
    outbox.answered.add(word);
    outbox.words = outbox.words.filter((each) => each !== word).concat(refusal ? [] : [echo]);
    keep({ round: outbox.round, words: outbox.words });
    const why = refusal && `${echo && `${echo}: `}${say(`lattice.${refusal}`, shortest)}`;
    message = refusal ? ["bad", why] : ["good", `${echo} +${points}`];
  }
  const known = new Set([...gathered(link.view, "found"), ...outbox.unanswered.values()]);
  const [word] = outbox.words.filter((each) => !known.has(each) && !outbox.answered.has(each));
  if (!word || !link.live || !link.view.letters) return false;
  if (outbox.unanswered.size < MOST_UNANSWERED && performance.now() - outbox.sentAt >= SEND_MS) {
    outbox.sentAt = performance.now();
    outbox.unanswered.set(++outbox.number, word);
    link.send("word", round, outbox.number, word);
  }
  return true;
}

/** @param {Link} link @param {number[]} tiles */
function light(link, tiles) {
  const input = wordField();
  path = tiles;
  if (input) input.value = path.map((tile) => link.view.letters[tile]).join("");
  for (const [at, tile] of [...find("#lattice").children].entries()) {
    tile.classList.toggle("lit", path.includes(at));
  }
}

/** @param {Link} link */
function enter(link) {
  const word = wordField()?.value.trim().toUpperCase();
  if (!word) return;
  light(link, []);
  if (outbox.words.includes(word)) {
    message = ["bad", `${word}: ${say("lattice.found_before")}`];
  } else {
    outbox.answered.delete(word);
    outbox.words.push(word);
    keep({ round: outbox.round, words: outbox.words });
    message = ["quiet", `${word}…`];
  }
  link.onChange();
}

/** Tracing enters a word on letting go. Tapped tiles wait for the button. @param {Link} link */
function latticeToTrace(link) {
  const { letters, size } = link.view;
  const lattice = make("#lattice", ...[...letters].map((letter) => make(".tile", letter)));
  lattice.style.setProperty("--size", size);
  /** @type {{id: number, x: number, y: number, first: number, moved: boolean} | undefined} */
  let finger;

  /** @param {number} x @param {number} y @param {number} reach */
  const tileAt = (x, y, reach) =>
    [...lattice.children].findIndex((tile) => {
      const { left, top, width } = tile.getBoundingClientRect();
      return Math.hypot(x - left - width / 2, y - top - width / 2) <= width * reach;
    });
  /** @param {number} one @param {number} other */
  const touch = (one, other) =>
    Math.abs((one % size) - (other % size)) < 2 &&
    Math.abs(Math.floor(one / size) - Math.floor(other / size)) < 2;

  lattice.onpointerdown = ({ pointerId: id, clientX: x, clientY: y }) => {
    const first = [0.5, 0.8].map((reach) => tileAt(x, y, reach)).find((tile) => tile >= 0);
    if (finger?.moved || first === undefined) return;
    lattice.setPointerCapture(id);
    finger = { id, x, y, first, moved: false };
    const goesOn = path.length && touch(path[path.length - 1], first);
    if (path.includes(first)) light(link, path.slice(0, path.indexOf(first)));
    else light(link, goesOn ? [...path, first] : [first]);
  };
  lattice.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (finger?.id !== pointerId) return;
    const [across, down] = [clientX - finger.x, clientY - finger.y];
    const steps = Math.ceil(Math.hypot(across, down) / STRIDE);
    for (let step = 1; step <= steps; step++) {
      const tile = tileAt(
        finger.x + (across * step) / steps,
        finger.y + (down * step) / steps,
        REACH,
      );
      const trace = finger.moved ? path : [finger.first];
      if (tile === trace[trace.length - 2]) light(link, trace.slice(0, -1));
      else if (tile >= 0 && !trace.includes(tile) && touch(trace[trace.length - 1], tile)) {
        finger.moved = true;
        light(link, [...trace, tile]);
      }
    }
    Object.assign(finger, { x: clientX, y: clientY });
  };
  lattice.onpointerup = lattice.onpointercancel = ({ pointerId, type }) => {
    if (finger?.id !== pointerId) return;
    if (finger.moved && path.length > 1 && type === "pointerup") enter(link);
    else if (finger.moved) light(link, []);
    finger = undefined;
  };
  return lattice;
}

/** @param {Link} link */
export function drawLattice(link) {
  const { seat, clock, letters, shortest, round, points } = link.view;
  const [toStart, toEnd] = clock.map((/** @type {number} */ tick) => link.until(tick));
  const stage = link.view.stage === "playing" && toEnd <= 0 ? "buzzed" : link.view.stage;
  const isSending = seat >= 0 && post(link);
  const found = gathered(link.view, "found").reverse();
  const seconds = Math.ceil((stage === "ready" ? toEnd - toStart : toEnd) / 1000);
  if (stage === "playing" && seat >= 0) {
    part("main", [stage, round], () => [make("#found.words")]);
    part("#found", found, () => found.map((word) => make(".chip", word)));
    part("footer", [stage, round, letters], () => {
      const input = field("word", say("trace", shortest));
      path = [];
      input.className = "wide";
      input.oninput = () => {
        const { value } = input;
        if (path.length) light(link, []);
        input.value = value;
      };
      const entry = make(
        ".row",
        input,
        button("#enter.main", say("enter"), () => enter(link)),
      );
      return [make("#reply.line"), entry, latticeToTrace(link)];
    });
    part("#reply", message, () => [make(`p.${message[0]}`, message[1])]);
  } else {
    const count = Math.max(1, Math.ceil(toStart / 1000));
    part("footer", "", () => []);
    part("main", [stage, seat, stage === "ready" && count], () => {
      const [title, about] = {
        ready: [say("ready"), say("trace", shortest)],
        buzzed: [say("time_up"), ""],
        paused: [say("snaffle.paused"), ""],
      }[String(stage)] ?? [say("lattice.lattice"), ""];
      const tile = stage === "ready" && make("#count.tiles", make(".tile", count));
      return [
        make(
          ".middle",
          make("h1", title),
          tile,
          make("p.quiet", seat < 0 ? say("watching") : about),
        ),
      ];
    });
  }
  const isRunning = stage === "playing" || stage === "ready";
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const score = seat >= 0 ? say("tally", found.length, points) : "";
  const next = isSending ? SEND_MS / 2 : isRunning && ((toEnd - 1) % 1000) + 1;
  return { status: [score, isRunning && time].filter(Boolean).join(" · "), next };
}

/** @param {Link} link @param {KeyboardEvent} event */
export function latticeKey(link, event) {
  if (event.key === "Enter" && wordField()) {
    event.preventDefault();
    enter(link);
  } else if (event.key.length === 1 || event.key === "Backspace") wordField()?.focus();
}
