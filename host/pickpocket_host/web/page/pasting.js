// Pasting: a lattice's code where one is asked for, and a friend's link anywhere.

import { find, make } from "./dom.js";
import { spell } from "./keyboard.js";
import { openDialog } from "./messages.js";
import { say } from "./texts.js";

const LONGEST = 2000; // characters that are looked at
const LONGEST_CODE = 210;
const LABELLED = /c[oó]d(?:e|igo)\s*:\s*(.*)/i; // as a result gives it

/** From the clipboard or, where the browser will not give that, from a field to paste into. */
async function askForText() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    const field = make("input");
    field.setAttribute("aria-label", say("pasteHere"));
    const { dialog, answer } = openDialog(say("pasteHere"), ["ok", "cancel"], field);
    field.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      dialog.close("ok");
    };
    return (await answer) === "ok" ? field.value : "";
  }
}

/** @param {import("./board.js").Board} board @param {(link: string) => void} follow */
export function attachPasting(board, follow) {
  /** @param {string} whole */
  function take(whole) {
    const text = whole.slice(0, LONGEST).normalize();
    const link = /#(lattice=\S+)/.exec(text);
    if (link) return follow(link[1]);
    if (find("#paste").hidden) return;
    const code = LABELLED.exec(text)?.[1] ?? text;
    const letters = (code.match(/\p{L}/gu) ?? []).slice(0, LONGEST_CODE);
    const reading = board.read();
    board.tap(
      letters.flatMap((each) => (/[a-z]/i.test(each) ? each.toUpperCase() : spell(each, reading))),
    );
  }

  find("#paste").onclick = async () => take(await askForText());
  addEventListener("paste", ({ clipboardData }) => {
    if (!document.querySelector("dialog[open]")) take(clipboardData?.getData("text") ?? "");
  });
}
