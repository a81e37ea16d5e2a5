// The picture: enlarged by a whole number, and then shrunk a little to fit, so it is crisp and even.

import { find, make } from "./dom.js";

const MOST_SCALE = 9; // which fills a 4K screen

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser has no canvas");
  return context;
}

export class Display {
  #small = contextOf(make("canvas"));
  #large = contextOf(/** @type {HTMLCanvasElement} */ (find("canvas")));
  #scale = 0;
  #image;
  #colours;

  /** @param {number} width @param {number} height @param {number[]} palette as 0xRRGGBB */
  constructor(width, height, palette) {
    this.width = this.#small.canvas.width = width;
    this.height = this.#small.canvas.height = height;
    this.palette = palette;
    this.#image = new ImageData(width, height);
    const bytes = Uint8Array.from(palette.flatMap((rgb) => [rgb >> 16, rgb >> 8, rgb, 255]));
    this.#colours = new Uint32Array(bytes.buffer);
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(this.#large.canvas);
  }

  #fit() {
    const canvas = this.#large.canvas;
    const wanted = Math.ceil((canvas.clientWidth * devicePixelRatio) / this.width);
    const scale = Math.max(1, Math.min(MOST_SCALE, wanted));
    if (scale === this.#scale) return;
    this.#scale = scale;
    canvas.width = this.width * scale;
    canvas.height = this.height * scale;
    this.#large.imageSmoothingEnabled = false;
    this.#large.scale(scale, scale);
    this.#large.drawImage(this.#small.canvas, 0, 0);
  }

  /**
   * @param {Uint8Array} frame each pixel's number in the palette
   * @param {import("./firmware.js").Edges[]} patches
   */
  show(frame, patches) {
    const pixels = new Uint32Array(this.#image.data.buffer);
    const colours = this.#colours;
    for (const [left, top, right, bottom] of patches) {
      for (let at = top * this.width, end = bottom * this.width; at < end; at++) {
        pixels[at] = colours[frame[at]];
      }
      /** @type {import("./firmware.js").Rect} */
      const rect = [left, top, right - left, bottom - top];
      this.#small.putImageData(this.#image, 0, 0, ...rect);
      this.#large.drawImage(this.#small.canvas, ...rect, ...rect);
    }
  }

  /** Where a pointer is, in the firmware's pixels. @param {MouseEvent} event */
  place(event) {
    const box = this.#large.canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) * this.width) / box.width,
      y: ((event.clientY - box.top) * this.height) / box.height,
    };
  }
}
