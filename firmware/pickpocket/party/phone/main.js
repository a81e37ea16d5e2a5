// Joining, the wait between games, and results. The page knows no rule: it draws what it is sent.

import { drawLattice, latticeKey } from "./lattice.js";
import { Link } from "./link.js";
import { button, field, find, gathered, keep, kept, make, part, say, tilesOf } from "./parts.js";
import { drawSnaffle, snaffleKey } from "./snaffle.js";

const LONGEST_NAME = 12;
const link = new Link();
let drawTimer = 0;
let isAtTheDoor = false;
let visits = 0;

/** @param {string} reason why the room has said no, if it has */
function drawDoor(reason) {
  isAtTheDoor = true;
  document.body.className = document.body.dataset.screen = "";
  find("#name").textContent = find("#status").textContent = "";
  part("footer", "", () => []);
  part("main", ["door", ++visits], () => {
    const logo = tilesOf("PICK");
    const told = reason !== "no_name" && make("p.bad", say(reason));
    if (reason === "elsewhere") {
      return [
        make(
          ".middle",
          logo,
          told,
          button(".main", say("play_here"), () => join("")),
        ),
      ];
    }
    if (reason === "wrong_key" || reason === "ended") return [make(".middle", logo, told)];
    const input = field("given", say("your_name"));
    Object.assign(input, { maxLength: LONGEST_NAME, value: kept().name ?? "", required: true });
    const form = make(
      "form.middle",
      logo,
      make("h1", say("welcome")),
      told,
      input,
      make("button#join.main", say("join")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      keep({ name: input.value.trim() });
      join(input.value.trim());
    };
    return [form];
  });
}

/** @param {string} name */
function join(name) {
  isAtTheDoor = false;
  link.join(name);
}

function leaveButton() {
  return button(
    "#leave.quiet",
    say("leave"),
    () => confirm(say("leave_ask")) && link.send("leave"),
  );
}

function drawHall() {
  const { me, guests, count } = link.view;
  const [name, , handicap, [games, wins]] = me;
  part("footer", "hall", () => [leaveButton()]);
  part("main", ["hall", me, guests, count], () => {
    const chips = guests.map((/** @type {[string, number, boolean]} */ [guest, colour, isAway]) =>
      make(`.chip.c${colour}${isAway ? ".away" : ""}`, guest),
    );
    const others = count - guests.length;
    return [
      make(
        ".middle",
        make("h1", say("you_are_in", name)),
        games > 0 && make("p", say("record", wins, games)),
        handicap > 0 && make("p.good", say("handicap", handicap)),
        make(".tiles", ...chips, others > 0 && make(".chip", `+${others}`)),
        make("p.quiet", say("host_chooses")),
      ),
    ];
  });
  return {};
}

/** @param {string} title @param {string[]} words each with its points */
function wordList(title, words) {
  const chips = words.map((each) => {
    const [word, points] = each.split(":");
    const isStruck = points === "0";
    const chip = button(isStruck ? ".chip.struck" : ".chip", word, () =>
      link.send("meaning", word),
    );
    if (!isStruck) chip.append(make("small", `+${points}`));
    return chip;
  });
  return (
    chips.length > 0 && make(`section#${title}`, make("h2", say(title)), make(".words", ...chips))
  );
}

function drawResult() {
  const { title, me, meaning } = link.view;
  const [ranks, found, missed] = ["ranks", "found", "missed"].map((name) =>
    gathered(link.view, name),
  );
  part("main", ["result", title, ranks, found, missed], () => {
    /** @param {string} kind @param {(string | number | null)[]} cells */
    const row = (kind, cells) =>
      make(kind, ...cells.map((cell) => cell !== null && make("span", cell)));
    const hasTotals = ranks[0] && ranks[0][3] !== null;
    const table = make(
      ".ranks",
      hasTotals && row(".quiet", ["", say("this_round"), say("in_all")]),
      ...ranks.map(([name, colour, points, total]) =>
        row(`.c${colour}${name === me[0] ? ".me" : ""}`, [name, points, total]),
      ),
    );
    const lists = [wordList("your_words", found), wordList("you_missed", missed)];
    const taken = found.map((each) => each.split(":")[0]);
    const { round, words = [] } = kept();
    const late =
      round === String(link.view.round) ? words.filter((word) => !taken.includes(word)) : [];
    const heading = make(
      "div",
      make("h1", say(title[0], ...title.slice(1))),
      late.length > 0 && make("p.bad", say("too_late", late.join(", "))),
    );
    // In a class, one's own words come before thirty others' scores.
    return [heading, ...(ranks.length > 6 ? [...lists, table] : [table, ...lists]), leaveButton()];
  });
  part("footer", ["result", meaning], () => [
    meaning
      ? make("p", `${meaning[0]}: ${meaning[1] || say("no_meaning")}`)
      : make("p.quiet", say("host_chooses")),
  ]);
  return {};
}

/** @type {Record<string, (link: Link) => {status?: string, next?: number | false}>} */
const SCREENS = { hall: drawHall, snaffle: drawSnaffle, lattice: drawLattice, result: drawResult };

function draw() {
  const { screen, me, token, seat, players } = link.view;
  clearTimeout(drawTimer);
  if (isAtTheDoor) return;
  if (!screen) {
    part("main", "joining", () => [make("p.middle.quiet", say("joining"))]);
    return;
  }
  if (link.live && kept().token !== token) keep({ token });
  const colour = players?.[seat]?.[1] ?? me[1];
  document.body.className = link.live ? `c${colour}` : `c${colour} lost`;
  document.body.dataset.screen = screen;
  const { status = "", next } = SCREENS[screen](link);
  const { known = me[4] } = link.view; // what the table calls this player
  const shown = known === me[0].toUpperCase() ? [] : [make("small", known)];
  part("#name", [me[0], known, visits], () => [make("span", me[0]), ...shown]);
  part("#status", [status, link.live, visits], () => [link.live ? status : say("reconnecting")]);
  if (next) drawTimer = setTimeout(draw, next);
}

function arrive() {
  if (kept().token) join("");
  else drawDoor(location.hash ? "no_name" : "wrong_key");
}

link.onChange = draw;
link.onRefusal = (/** @type {string} */ reason) => {
  if (["removed", "left", "ended", "no_name", "moved"].includes(reason)) keep({ token: "" });
  drawDoor(reason === "left" ? "no_name" : reason);
};
addEventListener("hashchange", arrive);
addEventListener("resize", draw);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (link.view.screen === "snaffle") snaffleKey(link, event);
  if (link.view.screen === "lattice") latticeKey(link, event);
});
arrive();
