// Keeping the game for use with no network, and saying so once all that it needs is kept.

import { button, find } from "./dom.js";
import { notify } from "./messages.js";
import { isKept, SITE } from "./site.js";
import { say } from "./texts.js";
import { filesOf } from "./words.js";

export class Offline {
  #words;
  #chosen = "";
  #whole = false; // whether its meanings are wanted too, which a passer-by is spared
  #installed = false;
  #queue = Promise.resolve();

  /** @param {import("./words.js").Words} words */
  constructor(words) {
    this.#words = words;
    addEventListener("online", () => this.catchUp());
    words.onFetched = () => this.#tell();
  }

  /** Plain HTTP has no workers, and some browsers forbid them. Play then needs the network. */
  async install() {
    await this.#queue;
    const workers = navigator.serviceWorker;
    if (workers.controller) {
      workers.addEventListener("controllerchange", () => {
        const reload = button(say("reload"), () => location.reload());
        notify("update", say("updated"), reload);
      });
    }
    workers.ready.then(() => {
      performance.mark("kept");
      this.#installed = true;
      this.catchUp();
    });
    await (await workers.register("worker.js", { updateViaCache: "none" })).update();
  }

  /** @param {string} chosen a dictionary @param {boolean} whole */
  keep(chosen, whole) {
    if (chosen === this.#chosen && (this.#whole || !whole)) return;
    if (chosen !== this.#chosen) find("#offline").hidden = true;
    this.#chosen = chosen;
    this.#whole ||= whole;
    this.catchUp();
  }

  /** One at a time, so that leafing through the languages does not fetch them all. */
  catchUp() {
    this.#queue = this.#queue.then(async () => {
      const image = `${this.#chosen}.ppd`;
      const later = filesOf(image).filter((name) => !SITE.words[name].needed);
      try {
        if (image in SITE.words) await this.#words.fetch(image).done;
        for (const name of this.#whole && this.#installed ? later : [])
          await this.#words.fetch(name).done;
      } catch {
        // It is tried again, and told of, when a game needs it.
      }
      await this.#tell();
    });
  }

  async #tell() {
    const chosen = this.#chosen;
    const kept = await Promise.all(
      filesOf(`${chosen}.ppd`).map((name) => isKept(SITE.words[name].path)),
    );
    if (chosen === this.#chosen)
      find("#offline").hidden = !(this.#installed && kept.every(Boolean));
  }
}
