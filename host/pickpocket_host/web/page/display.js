// The picture: a display of the stage's own shape, painted at the device's resolution.

import { find } from "./dom.js";
import { loadFonts, write } from "./lettering.js";
import { readAreas } from "./shapes.js";

/**
 * @typedef {import("./firmware.js").Edges} Edges
 * @typedef {import("./shapes.js").Shape} Shape
 */

const FINGER = 44; // points
const TABLET = 600; // points across, from which things stop growing with the glass
const TABLET_PIXELS = 300;
// The firmware's width and height, at least and at most.
const LIMITS = {
  touch: [240, 220, 496, 540],
  desk: [320, 240, 440, 320],
};
const ROUNDING = 0.17; // of a box's shorter side
const MOST_RADIUS = 7;

/** @param {Edges} one @param {Edges} other */
const meet = (one, other) =>
  one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

class Display {
  /** @type {string[]} */
  palette = [];
  /** @type {import("./firmware.js").Shape} */
  shape = [0, 0, 0];
  /** @type {import("./shapes.js").Area[]} */
  areas = [];
  /** The firmware must describe its screen for another shape. @type {(shape: Display["shape"]) => void} */
  onReshape = () => {};
  #canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #points = [0, 0]; // the size that it is to have
  #laidOut = "";
  /** What is painted, and where. @type {Map<string, Edges>} */
  #shown = new Map();

  constructor() {
    const refit = () => this.refit();
    new ResizeObserver(refit).observe(find("#stage"));
    this.#canvas.addEventListener("contextrestored", () => this.repaint());
    const watchDensity = () => {
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", watchDensity, { once: true });
      refit();
    };
    watchDensity();
  }

  /** Choose the shape that suits the stage. */
  fit() {
    const { width, height } = find("#stage").getBoundingClientRect();
    const touch = document.body.classList.contains("touch");
    const [narrowest, lowest, widest, highest] = touch ? LIMITS.touch : LIMITS.desk;
    const across = Math.min(innerWidth, innerHeight);
    const most = touch && across >= TABLET ? across / TABLET_PIXELS : Infinity;
    const scale = Math.max(0.5, Math.min(width / narrowest, height / lowest, most));
    const wide = Math.max(narrowest, Math.min(widest, Math.floor(width / scale)));
    const high = Math.max(lowest, Math.min(highest, Math.floor(height / scale)));
    // The part of a pixel that is left over is shared out, so that no gap shows at an edge.
    this.#points = [
      wide === widest ? wide * scale : width,
      high === highest ? high * scale : height,
    ];
    this.shape = [wide, high, touch ? Math.ceil(FINGER / scale) : 0];
    return this.shape;
  }

  refit() {
    const before = String(this.shape);
    if (String(this.fit()) !== before) this.onReshape(this.shape);
    else if (this.areas.length) this.#paint();
  }

  /** @param {Uint8Array} list @param {string[]} fonts */
  show(list, fonts) {
    this.areas = readAreas(list, fonts);
    this.#paint();
    const used = this.areas.flatMap(({ shapes }) => shapes.flatMap(({ font }) => font ?? []));
    // Until one has come, or if it never does, the browser's own stands in for it.
    loadFonts([...new Set(used)])?.then(() => this.repaint());
  }

  repaint() {
    this.#shown.clear();
    this.#paint();
  }

  #resize() {
    const layout = String([this.#points, this.shape, devicePixelRatio]);
    if (layout === this.#laidOut) return;
    this.#laidOut = layout;
    const [width, height] = this.#points.map((points) => Math.round(points * devicePixelRatio));
    Object.assign(this.#canvas, { width, height });
    find("#screen").style.width = `${width / devicePixelRatio}px`;
    find("#screen").style.height = `${height / devicePixelRatio}px`;
    this.#shown.clear();
  }

  /** Around all that has come or gone since the last time. @returns {Edges} */
  #changes() {
    const before = this.#shown;
    this.#shown = new Map();
    this.areas.forEach(({ clip, shapes }, number) => {
      for (const shape of shapes)
        this.#shown.set(`${number} ${clip} ${Object.values(shape)}`, shape.reach);
    });
    const both = [...before, ...this.#shown];
    const changed = both.filter(([key]) => before.has(key) !== this.#shown.has(key));
    const along = (/** @type {number} */ edge) => changed.map(([, reach]) => reach[edge]);
    const [least, most] = [Math.min, Math.max];
    return [least(...along(0)), least(...along(1)), most(...along(2)), most(...along(3))];
  }

  /** In whole pixels of the device, so that neighbours leave no seam. @param {Edges} edges */
  #rect(edges) {
    const [across, down] = [
      this.#canvas.width / this.shape[0],
      this.#canvas.height / this.shape[1],
    ];
    const [left, top, right, bottom] = edges.map((edge, n) =>
      Math.round(edge * (n % 2 ? down : across)),
    );
    return /** @type {import("./firmware.js").Rect} */ ([left, top, right - left, bottom - top]);
  }

  #paint() {
    this.#resize();
    const [pen, changes] = [this.#pen, this.#changes()];
    for (const { clip, shapes } of this.areas.filter((area) => meet(area.clip, changes))) {
      const both = clip.map((edge, n) => (n < 2 ? Math.max : Math.min)(edge, changes[n]));
      pen.save();
      pen.beginPath();
      pen.rect(...this.#rect(/** @type {Edges} */ (both)));
      pen.clip();
      for (const shape of shapes) if (meet(shape.reach, changes)) this.#draw(shape);
      pen.restore();
    }
  }

  /** @param {Shape} shape */
  #draw(shape) {
    const pen = this.#pen;
    const { kind, edges, colour, size = 0, edgeColour = 0 } = shape;
    const [left, top, right, bottom] = edges;
    const [width, height] = [right - left, bottom - top];
    const scale = this.#canvas.width / this.shape[0];
    pen.fillStyle = this.palette[colour];
    pen.beginPath();
    if (kind === "text") {
      pen.scale(scale, this.#canvas.height / this.shape[1]);
      write(pen, shape);
      pen.resetTransform();
    } else if (kind === "slope") {
      const [x, y, wide, high] = this.#rect(edges);
      const band = size * scale + 0.5; // which overlaps the next, or the ground would show between
      pen.moveTo(x, y + high);
      pen.lineTo(x + wide - size * scale, y);
      pen.lineTo(x + wide + 0.5, y);
      pen.lineTo(x + band, y + high);
      pen.fill();
    } else if (kind === "box") {
      const radius = Math.min(MOST_RADIUS, Math.min(width, height) * ROUNDING) * scale;
      if (size) {
        pen.fillStyle = this.palette[edgeColour];
        pen.roundRect(...this.#rect([left, top + size, right, bottom]), radius);
        pen.fill();
        pen.beginPath();
        pen.fillStyle = this.palette[colour];
      }
      pen.roundRect(...this.#rect([left, top, right, bottom - size]), radius);
      pen.fill();
    } else pen.fillRect(...this.#rect(edges));
  }

  /** Where a pointer is, in the firmware's pixels. @param {MouseEvent} event */
  place({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [((clientX - left) * this.shape[0]) / width, ((clientY - top) * this.shape[1]) / height];
  }

  /** Points, as the firmware's pixels. @param {number} points */
  pixels(points) {
    return (points * this.shape[1]) / this.#points[1];
  }
}

export const display = new Display();
