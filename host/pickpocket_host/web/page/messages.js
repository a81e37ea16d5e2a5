// What the page itself has to say: a dialog, which waits for an answer, or a notice, which doesn't.

import { button, find, make } from "./dom.js";
import { say } from "./texts.js";

/** @typedef {import("./texts.js").Name} Name */

/**
 * `answer` becomes one of the `choices`, or "" if the dialog is closed in another way.
 * @param {string} text @param {Name[]} choices @param {Node[]} extras
 */
export function openDialog(text, choices, ...extras) {
  const row = make("div", ...choices.map((name) => button(say(name), () => dialog.close(name))));
  row.className = "choices";
  row.firstElementChild?.classList.add("main");
  const dialog = make("dialog", make("p", text), ...extras, row);
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-label", text);
  document.body.append(dialog);
  dialog.showModal();
  /** @type {Promise<string>} */
  const answer = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      find("#screen").focus();
      resolve(dialog.returnValue);
    });
  });
  return { dialog, answer };
}

/** @param {string} text @param {Name[]} choices */
export const ask = (text, ...choices) => openDialog(text, choices).answer;

/** For when this page cannot go on. @param {string} text @param {Name} choice */
export async function askToReload(text, choice) {
  await ask(text, choice);
  location.reload();
}

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/** @param {string} topic */
export function dropNotice(topic) {
  notices.get(topic)?.remove();
  notices.delete(topic);
}

/**
 * In the place of the last on that topic. It has a row of its own, and only one on "storage" is
 * shown during play.
 * @param {string} topic @param {string} text @param {Node[]} extras
 */
export function notify(topic, text, ...extras) {
  dropNotice(topic);
  const close = button("×", () => dropNotice(topic));
  close.setAttribute("aria-label", say("close"));
  const notice = make("div", make("p", text), ...extras, close);
  notice.dataset.topic = topic;
  notices.set(topic, notice);
  find("#notices").append(notice);
}
