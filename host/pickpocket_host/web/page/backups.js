// The saves going out and coming in, as the zip that a device makes. onpage/backups.py has the format.

import { make } from "./dom.js";
import { BACKUP } from "./firmware.js";
import { ask } from "./messages.js";
import { say } from "./texts.js";

/** @typedef {import("./board.js").Board} Board */

const LARGEST = 64 << 20;
const SAVES = "/saves/";
const DOWNLOAD_MS = 60_000;

/** @param {Board} board */
export function backUp(board) {
  const { firmware } = board;
  board.hold(); // so that a game in progress is in it
  firmware.call("back_up");
  board.release();
  const zip = new Blob([firmware.files.readFile(BACKUP)], { type: "application/zip" });
  const stamp = new Date().toLocaleString("sv").replace(/[-:]/g, "").replace(" ", "-");
  const link = make("a");
  link.href = URL.createObjectURL(zip);
  link.download = `pickpocket-${stamp}.zip`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** As on a device, the saves are replaced and other files stay. @param {Board} board @param {File} file */
export async function restore(board, file) {
  const { firmware, store } = board;
  const bytes = file.size <= LARGEST && (await file.arrayBuffer().catch(() => null));
  firmware.files.writeFile(BACKUP, new Uint8Array(bytes || new ArrayBuffer(0)));
  const { files: paths, refusal, place } = firmware.call("read_backup");
  if (!paths) return ask(`${file.name}: ${say(refusal, place)} ${say("unchanged")}`, "close");

  const files = firmware.take(paths);
  const present = Object.entries(store.files);
  while (present.length) {
    const answer = await ask(say("replaceSaves", file.name), "backUpFirst", "replace", "cancel");
    if (answer === "replace") break;
    if (answer !== "backUpFirst") return;
    backUp(board);
  }
  const staying = Object.fromEntries(present.filter(([path]) => !path.startsWith(SAVES)));
  const trouble = store.trouble;
  if (store.write({ ...staying, ...files })) {
    board.hold(); // for good, so that the firmware saves nothing over them
    return location.reload();
  }
  store.trouble = trouble;
  return ask(`${say("backupNoRoom")} ${say("unchanged")}`, "close");
}
