// The firmware's display list, read as shapes. ui/records.py has its layout.

import { SITE } from "./site.js";

/**
 * @typedef {import("./firmware.js").Edges} Edges
 * @typedef {object} Shape
 * @property {"fill" | "box" | "slope" | "text"} kind
 * @property {Edges} edges of a text, its measured width and the height of its capitals
 * @property {Edges} reach beyond which it has no ink
 * @property {number} colour
 * @property {number} [size] the rows of a box's lower edge, or a slope's width
 * @property {number} [edgeColour]
 * @property {string} [text]
 * @property {string} [font]
 * @property {boolean} [slanted]
 * @property {number} [zoom] by which a text is larger than its font
 * @typedef {{clip: Edges, shapes: Shape[]}} Area
 */

const [RECORD, BIAS, CODES_IN_RECORD] = [8, 256, 6];
const [FILL, BOX, SLOPE, GLYPHS, AREA, OVERLAY] = [1, 2, 3, 4, 5, 6];
const SLANT = 16;
const FIRST_EXTRA = 127;
const SMALL = 12; // pixels
const LARGEST = 25; // the height of the firmware's largest capitals
const [TILE_HEIGHT, TILE_WIDTH] = [0.56, 0.8]; // the shares of a large tile that its letters may take
const OFF_CENTRE = 1.5; // pixels by which whole numbers and bitmaps leave a label

/** @param {number} code */
function character(code) {
  if (code >= FIRST_EXTRA) return SITE.fonts.extras[code - FIRST_EXTRA];
  return code < 32 ? "" : String.fromCharCode(code);
}

/**
 * Put a label in the very middle of its key or tile. A tile's letter may have the tile's width.
 * @param {Shape} label @param {Shape} box
 */
function centre(label, { edges: [left, top, right, bottom], size = 0 }) {
  const [from, above, to, below] = label.edges;
  const middle = (left + right) / 2;
  if (Math.abs(middle - (from + to) / 2) > OFF_CENTRE || above < top || below > bottom) return;
  const isTile = right - left === bottom - top && label.text?.length === 1;
  const spare = isTile ? Math.max(0, Math.min(4, (right - left) * 0.42 - (to - from) / 2)) : 0;
  const half = (to - from) / 2 + spare;
  const down = (top + bottom - size - above - below) / 2;
  const shift = Math.abs(down) <= OFF_CENTRE / 2 ? down : 0;
  label.edges = [middle - half, above + shift, middle + half, below + shift];
  label.reach[0] = Math.min(label.reach[0], left);
  label.reach[2] = Math.max(label.reach[2], right);
}

/** A tile's letters grow with it, beyond the largest font. @param {Shape} label @param {Shape} tile */
function enlarge(label, { edges: [left, top, right, bottom], size = 0 }) {
  const [from, above, to, below] = label.edges;
  const [side, x, y] = [bottom - top, (left + right) / 2, (top + bottom - size) / 2];
  const isOnIt = Math.abs(x - (from + to) / 2) <= OFF_CENTRE && above >= top && below <= bottom;
  if (!isOnIt || below - above !== LARGEST || right - left > side) return;
  const zoom = Math.min((side * TILE_HEIGHT) / LARGEST, (side * TILE_WIDTH) / (to - from));
  if (zoom <= 1 || (label.text ?? "").length > 2) return;
  const [half, middle] = [((to - from) * zoom) / 2, (above + below) / 2];
  const lower = Math.abs(middle - y) > OFF_CENTRE ? middle - y : 0; // to make room for an accent
  label.edges = [
    x - half,
    y + lower - (LARGEST * zoom) / 2,
    x + half,
    y + lower + (LARGEST * zoom) / 2,
  ];
  label.reach = [Math.floor(x - side / 2), top, Math.ceil(x + side / 2), bottom];
  label.zoom = zoom;
}

/** The firmware fills what is too small to lose its corners on a panel. @param {Edges} edges */
function isSmallBox([left, top, right, bottom]) {
  const [width, height] = [right - left, bottom - top];
  return width <= SMALL && (width === height || (width > SMALL / 2 && height <= SMALL + 2));
}

/** @param {Uint8Array} list @param {string[]} fonts by their numbers */
export function readAreas(list, fonts) {
  const records = new Uint16Array(list.buffer, list.byteOffset, list.length / 2);
  /** @type {Area[]} */
  const areas = [];
  let open = -1; // the style of the last record, if it is a text that may go on in the next
  for (let at = 0; at < records.length; at += RECORD) {
    const [style, , , , , size, edgeColour] = records.subarray(at, at + RECORD);
    const [kind, colour] = [style & 7, (style >> 4) & 15];
    const reach = /** @type {Edges} */ ([1, 2, 3, 4].map((edge) => records[at + edge] - BIAS));
    if (kind === AREA || kind === OVERLAY) areas.push({ clip: reach, shapes: [] });
    const { shapes } = areas[areas.length - 1];
    const last = shapes[shapes.length - 1];
    const goesOn = style === open;
    open = -1;
    if (kind === GLYPHS) {
      const codes = list.subarray(2 * (at + RECORD) - CODES_IN_RECORD, 2 * (at + RECORD));
      const [text, font] = [Array.from(codes, character).join(""), fonts[style >> 9]];
      const margin = (reach[3] - reach[1] - SITE.fonts.faces[font].height) / 2;
      const edges = /** @type {Edges} */ (
        reach.map((edge, n) => edge + (n < 2 ? margin : -margin))
      );
      if (codes[CODES_IN_RECORD - 1]) open = style;
      if (goesOn && last.edges[2] === edges[0] && last.edges[1] === edges[1]) {
        last.text += text;
        [last.edges[2], last.reach[2]] = [edges[2], reach[2]];
        continue;
      }
      const slanted = Boolean((style >> 4) & SLANT);
      shapes.push({ kind: "text", edges, reach, colour, text, font, slanted });
    } else if (kind !== OVERLAY) {
      const isBox = kind === BOX || (kind === FILL && isSmallBox(reach));
      const name = isBox ? "box" : kind === SLOPE ? "slope" : "fill";
      const more = kind === AREA ? {} : { size, edgeColour };
      shapes.push({ kind: name, edges: reach, reach, colour, ...more });
    }
  }
  for (const { shapes } of areas) {
    shapes.forEach((shape, at) => {
      if (shape.kind !== "text" || shapes[at - 1]?.kind !== "box") return;
      enlarge(shape, shapes[at - 1]);
      centre(shape, shapes[at - 1]);
    });
  }
  return areas;
}
