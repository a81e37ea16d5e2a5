// Runs before the page in every test: time moves only when a test says so, and chance is seeded.
(({ seed, date }) => {
  const realNow = performance.now.bind(performance);
  const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const post = MessagePort.prototype.postMessage;
  const timers = new Map();
  const PATIENCE_MS = 30_000; // so long a timer, such as a download's or a WebDriver's, never goes off
  let [now, lastTimer, posts, anchor] = [0, 0, 0, null];

  performance.now = () => now;
  Date.now = () => new Date(date).getTime() + now;
  crypto.getRandomValues = (numbers) => numbers.fill(seed);
  window.setTimeout = (action, ms) => {
    if (ms >= PATIENCE_MS) return 0;
    timers.set(++lastTimer, [now + Math.max(0, ms), action]);
    return lastTimer;
  };
  // At once, so that the notice which follows changes the page's shape at a known moment.
  Object.assign(navigator.storage ?? {}, { persist: async () => false, persisted: async () => false });
  window.clearTimeout = (timer) => timers.delete(timer);
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return anchor === null ? now : now + realStamp.call(this) - anchor;
    },
  });
  MessagePort.prototype.postMessage = function (message) {
    posts++;
    post.call(this, message);
  };

  const channel = new MessageChannel();
  const turn = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      post.call(channel.port2, null);
    });
  async function settle() {
    for (let before = -1; before !== posts; ) {
      before = posts;
      await turn();
      await turn();
    }
  }

  const module = (name) => import(document.querySelector(`link[href$="/${name}"]`).href);
  function pixels() {
    const canvas = document.querySelector("canvas");
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  }

  const within = ([left, top, right, bottom]) => ({ reach }) =>
    reach[0] < right && reach[1] < bottom && reach[2] > left && reach[3] > top;

  window.bench = {
    /** Returns the display's shape. */
    async run(ms) {
      const { display } = await module("display.js");
      const end = now + ms;
      for (;;) {
        await settle();
        display.refit(); // as the next frame would have it
        await settle();
        const [next] = [...timers].sort((a, b) => a[1][0] - b[1][0]);
        if (!next || next[1][0] > end) break;
        timers.delete(next[0]);
        now = next[1][0];
        next[1][1]();
      }
      now = end;
      return display.shape;
    },
    /** Let time pass at a stroke, and then have every timer go off, due or not. */
    async leap(ms) {
      now += ms;
      for (const timer of timers.values()) timer[0] = now;
      await this.run(0);
    },
    /** From here on events keep their own times. Returns the present, in seconds since 1970. */
    keepStamps() {
      anchor = realNow();
      return (performance.timeOrigin + anchor) / 1000;
    },
    module,
    /** `clicked` then resolves at the next click. */
    expectClick() {
      this.clicked = new Promise((resolve) => {
        addEventListener("click", () => resolve(), { capture: true, once: true });
      });
    },
    /** Resolves once a frame is over, with its resize observers. */
    nextFrame: () => new Promise((resolve) => requestAnimationFrame(() => turn().then(resolve))),
    /** Resolves once the page has made that mark. */
    reached: (name) =>
      new Promise((resolve) => {
        const look = () => performance.getEntriesByName(name).length && resolve();
        new PerformanceObserver(look).observe({ type: "mark" });
        look();
      }),
    /** Resolves once something matches the selector. */
    until: (selector) =>
      new Promise((resolve) => {
        const look = () => document.querySelector(selector) && resolve();
        new MutationObserver(look).observe(document, { subtree: true, attributes: true, childList: true });
        look();
      }),
    /** The first shape that differs between this display list and the page, as each has it. */
    async differences({ records, fonts }) {
      const [{ display }, { readAreas }] = await Promise.all(["display.js", "shapes.js"].map(module));
      const areas = readAreas(new Uint8Array(Uint16Array.from(records).buffer), fonts);
      const [theirs, ours] = [areas, display.areas].map((all) =>
        all.flatMap(({ clip, shapes }) => shapes.filter(within(clip)).map((shape) => JSON.stringify([clip, shape]))),
      );
      const at = [...theirs, ""].findIndex((shape, n) => shape !== (ours[n] ?? ""));
      return at < 0 ? [] : [theirs[at], ours[at]];
    },
    /** How many of the canvas's bytes change by much if it is all painted again. */
    async stalePixels() {
      const { display } = await module("display.js");
      await document.fonts.ready;
      await settle();
      const before = pixels();
      display.repaint();
      const after = pixels();
      let count = 0;
      for (let at = 0; at < after.length; at++) count += Math.abs(after[at] - before[at]) > 96;
      return count;
    },
  };
})(SETUP);
