// Text in outline fonts, fitted to the width that the firmware measured with its own.
// Each font is sized so that an average line needs no fitting. What is left is spread evenly.

import { SITE } from "./site.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{css: string, size: number, capitals: number, widths: Map<string, number>}} Face
 */

/** As page.css names them, by the firmware's families. @type {Record<string, string>} */
const FAMILIES = {
  plain: "600 Sans",
  bold: "800 Sans",
  title: "800 Sans",
  serif: "500 Slab",
  serifbold: "800 Slab",
};
const EM = 100; // at which text is measured and set, before it is scaled
const MOST_STRETCH = 1.03; // beyond which letters move apart instead
const MOST_SQUEEZE = 1.06; // beyond which they get lower too
const LEAN = 0.2;
const SIGN_WIDTH = 1.1; // of the height of capitals

/** What the fonts lack, in a square of 10 as high as capitals. @type {Record<string, string>} */
const SIGNS = {
  "←": "M9 5H1M4.5 1.5 1 5l3.5 3.5",
  "→": "M1 5h8M5.5 1.5 9 5 5.5 8.5",
  "↑": "M5 9V1M1.5 4.5 5 1l3.5 3.5",
  "↓": "M5 1v8M1.5 5.5 5 9l3.5-3.5",
  "✓": "M1 5.5 3.8 8.5 9 1.5",
  "✗": "M1.5 1.5l7 7m0-7-7 7",
  "★": "M5 .8l1.3 2.8 3 .4-2.2 2.1.6 3L5 7.6 2.3 9.1l.6-3L.7 4l3-.4z",
};

/** @param {string} font one of the firmware's, or its family */
function cssOf(font) {
  const [weight, family] = FAMILIES[font.replace(/\d+$/, "")].split(" ");
  return `${weight} ${EM}px Pickpocket${family}`;
}

/** @type {Map<string, Face>} */
const faces = new Map();

/** @type {Set<string>} */
const asked = new Set();

/** Fetch those that have not been asked for yet, if there are any. @param {string[]} fonts */
export function loadFonts(fonts) {
  const wanted = [...new Set(fonts.map(cssOf))].filter((css) => !asked.has(css));
  if (!wanted.length) return undefined;
  for (const css of wanted) asked.add(css);
  return Promise.allSettled(wanted.map((css) => document.fonts.load(css))).then(() =>
    faces.clear(),
  );
}

/** @param {Pen} pen @param {string} font */
function faceOf(pen, font) {
  let face = faces.get(font);
  if (!face) {
    const { height, sample, width } = SITE.fonts.faces[font];
    pen.font = cssOf(font);
    const capitals = pen.measureText("E").actualBoundingBoxAscent;
    const size = Math.min(height / capitals, width / pen.measureText(sample).width);
    face = { css: cssOf(font), size, capitals, widths: new Map() };
    faces.set(font, face);
  }
  return face;
}

/** @param {Pen} pen @param {Face} face @param {string} text */
function widthOf(pen, { widths }, text) {
  let width = widths.get(text);
  if (width === undefined) widths.set(text, (width = pen.measureText(text).width));
  return width;
}

/** With its kerning. @param {Pen} pen @param {Face} face @param {string} letter @param {string} next */
function advance(pen, face, letter, next) {
  if (letter in SIGNS) return face.capitals * SIGN_WIDTH;
  if (!next || next in SIGNS) return widthOf(pen, face, letter);
  return widthOf(pen, face, letter + next) - widthOf(pen, face, next);
}

/** @param {Pen} pen @param {string} sign @param {number} x @param {number} height */
function drawSign(pen, sign, x, height) {
  const path = new Path2D(SIGNS[sign]);
  pen.save();
  pen.transform(height / 10, 0, 0, height / 10, x + (height * (SIGN_WIDTH - 1)) / 2, -height / 2);
  pen.strokeStyle = pen.fillStyle;
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = sign === "★" ? 1 : 1.7;
  if (sign === "★") pen.fill(path);
  pen.stroke(path);
  pen.restore();
}

/** In the pen's colour. It leaves the pen transformed. @param {Pen} pen @param {import("./shapes.js").Shape} shape */
export function write(pen, { text = "", font = "", slanted, zoom = 1, edges }) {
  const [left, top, right, bottom] = edges;
  const face = faceOf(pen, font);
  const size = face.size * zoom;
  pen.font = face.css;
  const advances = Array.from(text, (letter, at) => advance(pen, face, letter, text[at + 1]));
  const natural = advances.reduce((sum, each) => sum + each, 0);
  const most = size * (text.length > 1 ? MOST_STRETCH : 1);
  const across = Math.min((right - left) / natural, most);
  const gap = ((right - left) / across - natural) / text.length;
  const isTile = /^\p{L}$/u.test(text); // a W must be as high as its neighbours
  const down = isTile ? size : Math.min(size, across * MOST_SQUEEZE);
  pen.transform(across, 0, slanted ? -LEAN * down : 0, down, left, (top + bottom) / 2);
  let x = gap / 2;
  advances.forEach((width, at) => {
    if (text[at] in SIGNS) drawSign(pen, text[at], x, face.capitals);
    else if (text[at] !== " ") pen.fillText(text[at], x, face.capitals / 2);
    x += width + gap;
  });
}
