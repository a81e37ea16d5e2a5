// Runs before the page in every test: time moves only when a test says so, and chance is seeded.
(({ seed, date }) => {
  const realNow = performance.now.bind(performance);
  const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const post = MessagePort.prototype.postMessage;
  const timers = new Map();
  let [now, lastTimer, posts, anchor] = [0, 0, 0, null];

  performance.now = () => now;
  Date.now = () => new Date(date).getTime() + now;
  crypto.getRandomValues = (numbers) => numbers.fill(seed);
  window.setTimeout = (action, ms) => {
    timers.set(++lastTimer, [now + Math.max(0, ms), action]);
    return lastTimer;
  };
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

  window.bench = {
    async run(ms) {
      const end = now + ms;
      for (;;) {
        await settle();
        const [next] = [...timers].sort((a, b) => a[1][0] - b[1][0]);
        if (!next || next[1][0] > end) break;
        timers.delete(next[0]);
        now = next[1][0];
        next[1][1]();
      }
      now = end;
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
    /** The firmware's pixels in RGB565, sampled from the canvas that is seen. */
    pixels() {
      const canvas = document.querySelector("canvas");
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [scale, pixels] = [width / 320, []];
      for (let y = 0; y < height; y += scale) {
        for (let x = 0, at = 4 * y * width; x < 320; x++, at += 4 * scale) {
          const pixel = ((data[at] >> 3) << 11) | ((data[at + 1] >> 2) << 5) | (data[at + 2] >> 3);
          pixels.push(String.fromCharCode(pixel & 255, pixel >> 8));
        }
      }
      return btoa(pixels.join(""));
    },
  };
})(SETUP);
