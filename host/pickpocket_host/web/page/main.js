// Start-up: load the firmware, and join the parts of the page to it.

import { backUp } from "./backups.js";
import { Board } from "./board.js";
import { button, find } from "./dom.js";
import { Firmware } from "./firmware.js";
import { attachKeyboard } from "./keyboard.js";
import { followLink, offerSharing } from "./links.js";
import { askToReload, dropNotice, notify } from "./messages.js";
import { attachPointer } from "./pointing.js";
import { SITE } from "./site.js";
import { wakeSpeaker } from "./speaker.js";
import { speak } from "./spoken.js";
import { Store } from "./store.js";
import { say, useLanguage } from "./texts.js";
import { Thumbs } from "./thumbs.js";
import { attachToolbar, offerInstalling, showKeys } from "./toolbar.js";
import { Words } from "./words.js";

async function keepForOffline() {
  const workers = navigator.serviceWorker;
  if (workers.controller) {
    workers.addEventListener("controllerchange", () => {
      const reload = button(say("reload"), () => location.reload());
      notify("update", say("updated"), reload);
    });
  }
  workers.ready.then(() => (find("#offline").hidden = false));
  await (await workers.register("worker.js", { updateViaCache: "none" })).update();
}

/** The screen must not dim while a clock runs. */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  return (/** @type {boolean} */ wanted) => {
    if (wanted) lock ??= navigator.wakeLock?.request().catch(() => undefined);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
}

/** @param {Board} board @param {Words} words */
function follow(board, words) {
  const thumbs = new Thumbs(board);
  const keepAwake = wakeLock();
  let trouble = "";
  board.onFailure = () => askToReload(say("stopped"), "reload");
  board.onReading = (reading) => {
    useLanguage(reading.language);
    speak(board, reading);
    thumbs.follow(reading);
    offerSharing(reading);
  };
  board.onNews = async ({ seats, awake, wanted, absent }) => {
    thumbs.seat(seats);
    keepAwake(awake && !document.hidden);
    if (board.store.trouble !== trouble) {
      trouble = board.store.trouble;
      dropNotice("storage");
      const rescue = button(say("backUp"), () => backUp(board));
      if (board.store.trouble) notify("storage", say(board.store.trouble), rescue);
    }
    if (wanted) words.want(wanted);
    if (absent && (await words.need(absent.name))) board.tap([absent.code]);
  };
}

/** A tab that is hidden rests, and one that another has taken over from stops. @param {Board} board */
function giveWay(board) {
  let away = false;
  let stopped = false;
  /** @param {boolean} now */
  function setAway(now) {
    if (now === away) return;
    away = now;
    if (away) board.hold();
    else board.release();
  }
  document.addEventListener("visibilitychange", () => setAway(document.hidden));
  addEventListener("pagehide", () => setAway(true));
  addEventListener("pageshow", () => setAway(document.hidden));
  setAway(document.hidden);
  board.store.onRival = () => {
    if (stopped) return;
    stopped = true;
    board.hold();
    askToReload(say("otherTab"), "playHere");
  };
}

async function start() {
  const store = new Store();
  const progress = /** @type {HTMLProgressElement} */ (find("#start-progress"));
  const firmware = await Firmware.load((share) => (progress.value = share));
  store.read();
  const board = new Board(firmware, store);
  const words = new Words(board);
  follow(board, words);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  calm.onchange = () => firmware.call("prefer_calm", calm.matches);
  firmware.call("prefer_calm", calm.matches);
  board.run();
  find("#starting").remove();
  performance.mark("first screen");

  attachKeyboard(board);
  attachPointer(board);
  attachToolbar(board);
  giveWay(board);
  for (const type of ["keyup", "pointerup"]) addEventListener(type, wakeSpeaker);
  find("#screen").focus();

  board.read();
  addEventListener("hashchange", () => followLink(board, words));
  await followLink(board, words);
  const image = `${board.firmware.call("read").words}.ppd`;
  // If this fails it is tried again, and told of, when a game is opened.
  if (image in SITE.words) await words.fetch(image).done.catch(() => {});
  // Plain HTTP has no workers, and some browsers forbid them. Play then needs the network.
  keepForOffline().catch(() => {});
}

useLanguage(navigator.language.split("-")[0]);
showKeys(matchMedia("(pointer: coarse)").matches);
offerInstalling();
start().catch((error) => {
  console.error(error);
  askToReload(say("WebAssembly" in window ? "startFailed" : "noWebAssembly"), "tryAgain");
});
