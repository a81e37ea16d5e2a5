// The saves going out and coming in, as the zip that a device makes. backup_format.py has the format.

import { make } from "./dom.js";
import { ask, notify } from "./messages.js";
import { readSave, remember } from "./store.js";
import { say } from "./texts.js";
import { listed, Unsupported, zipped } from "./zips.js";

/** @typedef {import("./board.js").Board} Board */

const LARGEST_ZIP = 64 << 20;
// No browser stores more than this, so what is larger is refused without being unpacked.
const ROOM = 5 << 20;
const MOST_FILES = 2000;
const ABOUT = "pickpocket-backup.json";
const SAVES = "/saves/";
const QUOTED = 200; // characters
const DOWNLOAD_MS = 60_000;

/** @param {Board} board */
export function backUp(board) {
  const { firmware } = board;
  board.hold(); // so that a game in progress is in it
  const members = firmware.takeBytes(firmware.call("back_up"));
  board.release();
  const zip = new Blob([zipped(members)], { type: "application/zip" });
  const stamp = new Date().toLocaleString("sv").replace(/[-:]/g, "").replace(" ", "-");
  const link = make("a");
  link.href = URL.createObjectURL(zip);
  link.download = `pickpocket-${stamp}.zip`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * @param {Board} board @param {File} file
 * @returns {Promise<import("./firmware.js").Backup>}
 */
async function read({ firmware }, file) {
  let unpacked;
  try {
    if (file.size > LARGEST_ZIP) throw new Unsupported();
    const members = listed(new Uint8Array(await file.arrayBuffer()));
    if (!members.some(({ name }) => name.endsWith(ABOUT))) return { refusal: "backupForeign" };
    const size = members.reduce((sum, member) => sum + member.size, 0);
    if (size > ROOM || members.length > MOST_FILES) return { refusal: "backupNoRoom" };
    unpacked = Object.fromEntries(members.map(({ name, unpack }) => [name, unpack()]));
  } catch (error) {
    return { refusal: error instanceof Unsupported ? "backupUnsupported" : "backupUnreadable" };
  }
  return firmware.call("read_backup", firmware.giveBytes(unpacked));
}

/** Saves of one kind, as docs/storage.md names them. @type {[import("./texts.js").Name, RegExp][]} */
const KINDS = [
  ["heldGames", /^\/saves\/\w+-game-.*\.sav$/],
  ["heldReports", /^\/saves\/report-\d+\.sav$/],
  ["heldLast", /^\/saves\/snaffle-last\.sav$/],
  [
    "heldScores",
    /^\/saves\/(day-.*|best-.*|lattice-(best|party|streak-.*)|snaffle-standings)\.sav$/,
  ],
  ["heldWords", /^\/words\/.*\.ppd$/],
];

/** @param {string} text a save in base 64, whose rows start with names */
function namesIn(text) {
  try {
    const rows = /** @type {string[][]} */ (readSave(text));
    return rows
      .map(([name]) => name)
      .join(", ")
      .slice(0, QUOTED);
  } catch {
    return ""; // if it is there at all, the firmware will say that it is damaged
  }
}

/** A line for each kind of thing among them. @param {import("./firmware.js").Files} files */
function contents(files) {
  const paths = Object.keys(files);
  const lines = KINDS.flatMap(([name, kind]) => {
    const count = paths.filter((path) => kind.test(path)).length;
    return count ? [say(name, String(count))] : [];
  });
  const names = namesIn(files[`${SAVES}players.sav`]);
  if (names) lines.unshift(say("heldPlayers", names));
  if (paths.some((path) => path.endsWith("settings.sav"))) lines.push(say("heldSettings"));
  return (lines.length ? lines : [say("heldNothing")]).map((line) => `• ${line}`).join("\n");
}

/** Once the page has started afresh with what was restored. */
export function confirmRestoring() {
  const name = remember("restored");
  remember("restored", "");
  if (name) notify("restored", say("restored", name));
}

/** As on a device, the saves are replaced and other files stay. @param {Board} board @param {File} file */
export async function restore(board, file) {
  const { firmware, store } = board;
  const { files: paths, refusal, place } = await read(board, file);
  if (!paths) return ask(`${file.name}: ${say(refusal, place)} ${say("unchanged")}`, "close");

  const files = firmware.take(paths);
  const present = Object.entries(store.files);
  const holds = `${say("backupHolds", file.name)}\n${contents(files)}`;
  for (;;) {
    const answer = await (present.length
      ? ask(`${holds}\n\n${say("replaceSaves")}`, "backUpFirst", "replace", "cancel")
      : ask(holds, "restoreIt", "cancel"));
    if (answer === "replace" || answer === "restoreIt") break;
    if (answer !== "backUpFirst") return;
    backUp(board);
  }
  const staying = Object.fromEntries(present.filter(([path]) => !path.startsWith(SAVES)));
  const trouble = store.trouble;
  if (store.write({ ...staying, ...files })) {
    board.stop();
    remember("restored", file.name);
    return location.reload();
  }
  store.trouble = trouble;
  return ask(`${say("backupNoRoom")} ${say("unchanged")}`, "close");
}
