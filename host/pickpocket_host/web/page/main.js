// Start-up: load the firmware, and join the parts of the page to it.

import { attachBack } from "./back.js";
import { backUp, confirmRestoring } from "./backups.js";
import { Board } from "./board.js";
import { Deck } from "./deck.js";
import { button, find } from "./dom.js";
import { Firmware } from "./firmware.js";
import { attachHints } from "./hints.js";
import { mindSaves } from "./keeping.js";
import { attachKeyboard } from "./keyboard.js";
import { loadFonts } from "./lettering.js";
import { followLink, offerLinkedGames, offerSharing } from "./links.js";
import { askToReload, dropNotice, notify } from "./messages.js";
import { Offline } from "./offline.js";
import { attachPasting } from "./pasting.js";
import { attachPointer } from "./pointing.js";
import { isKept, SITE } from "./site.js";
import { wakeSpeaker } from "./speaker.js";
import { speak } from "./spoken.js";
import { remember, Store } from "./store.js";
import { say, useLanguage } from "./texts.js";
import { attachToolbar, offerInstalling, useTouch } from "./toolbar.js";
import { Words } from "./words.js";

/** The screen must not dim while a clock runs. Safari refuses unless it has just been touched. */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  let held = false;
  for (const type of ["keyup", "pointerup"]) {
    addEventListener(type, () => {
      if (!held) lock = undefined;
    });
  }
  async function request() {
    held = true;
    const sentinel = await navigator.wakeLock?.request().catch(() => undefined);
    sentinel?.addEventListener("release", () => (held = false));
    held = Boolean(sentinel);
    return sentinel;
  }
  return (/** @type {boolean} */ wanted) => {
    if (wanted) lock ??= request();
    else {
      lock?.then((sentinel) => sentinel?.release());
      lock = undefined;
    }
  };
}

/** @param {Board} board */
function watchStorage(board) {
  let trouble = "";
  return () => {
    if (board.store.trouble === trouble) return;
    trouble = board.store.trouble;
    dropNotice("storage");
    const rescue = button(say("backUp"), () => backUp(board));
    if (board.store.trouble) notify("storage", say(board.store.trouble), rescue);
  };
}

/**
 * @param {Board} board @param {Words} words @param {Offline} offline
 * @param {ReturnType<typeof attachBack>} back
 */
function follow(board, words, offline, back) {
  const deck = new Deck(board);
  const showHints = attachHints(board);
  const keepAwake = wakeLock();
  const tellOfStorage = watchStorage(board);
  const whileIdle = mindSaves(board.store);
  let [home, top, playing] = [true, true, false];
  board.onFailure = () => askToReload(say("stopped"), "reload");
  board.onReading = (reading) => {
    useLanguage(reading.language);
    speak(board, reading);
    deck.spell(reading);
    offerSharing(reading);
    offerLinkedGames(board, words, reading);
    showHints(reading);
    if (!top) offline.keep(reading.chosen, !home);
  };
  find("#open-menu").addEventListener("click", () => {
    offline.keep(board.read().chosen, true);
    offline.catchUp();
  });
  board.onNews = async ({ state, wanted, absent }) => {
    if (state) {
      if (state.home && !home) remember("link", "");
      deck.follow(state);
      back.follow(state.top);
      keepAwake(state.awake && !document.hidden);
      document.body.classList.toggle("playing", state.playing);
      find("#paste").hidden = state.typing !== "code";
      if (!state.playing) whileIdle();
      else if (!playing) for (const topic of ["keeping", "restored"]) dropNotice(topic);
      ({ home, top, playing } = state);
    }
    tellOfStorage();
    if (wanted) words.want(wanted);
    if (absent && (await words.need(`${absent.words}.ppd`))) {
      board.firmware.call("open_game", absent.game, absent.words);
      board.runSoon();
    }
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
    board.stop();
    askToReload(say("otherTab"), "playHere");
  };
}

async function start() {
  const store = new Store();
  const progress = /** @type {HTMLProgressElement} */ (find("#start-progress"));
  const fonts = loadFonts(["plain", "bold"]);
  const firmware = await Firmware.load((share) => (progress.value = share));
  await fonts;
  store.read();
  const board = new Board(firmware, store);
  const words = new Words(board);
  const offline = new Offline(words);
  const open = (/** @type {string} */ link) => followLink(board, words, link);
  const back = attachBack(board, open);
  const link = back.link || remember("link");
  follow(board, words, offline, back);
  giveWay(board);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  calm.onchange = () => firmware.call("prefer_calm", calm.matches);
  firmware.call("prefer_calm", calm.matches);
  if (board.start.returning) {
    const image = `${board.start.words}.ppd`;
    // If it is not kept, the menu shows first, and a game that waits then asks for it.
    if (image in SITE.words && (await isKept(SITE.words[image].path))) {
      await words.fetch(image).done.catch(() => {});
    }
    firmware.call("welcome_back");
  }
  board.run();
  find("#starting").remove();
  performance.mark("first screen");

  attachKeyboard(board);
  attachPointer(board);
  attachToolbar(board);
  attachPasting(board, open);
  for (const type of ["keyup", "pointerup"]) addEventListener(type, wakeSpeaker);
  find("#screen").focus();

  board.read();
  confirmRestoring();
  await open(link);
  offline.keep(board.start.words, false);
  offline.install().catch(() => {});
}

// gate.js tells any other browser that it is too old.
if ("roundRect" in CanvasRenderingContext2D.prototype) {
  useLanguage(navigator.language.split("-")[0]);
  useTouch(matchMedia("(pointer: coarse)").matches);
  offerInstalling();
  start().catch((error) => {
    console.error(error);
    askToReload(say("WebAssembly" in window ? "startFailed" : "noWebAssembly"), "tryAgain");
  });
}
