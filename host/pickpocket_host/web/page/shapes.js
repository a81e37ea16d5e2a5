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
 * @typedef {{clip: Edges, shapes: Shape[]}} Area
 */

const [RECORD, BIAS, CODES_IN_RECORD] = [8, 256, 6];
const [BOX, SLOPE, GLYPHS, AREA, OVERLAY] = [2, 3, 4, 5, 6];
const SLANT = 16;
const FIRST_EXTRA = 127;
const OFF_CENTRE = 1.5; // pixels by which whole numbers and bitmaps leave a tile's letter

/** @param {number} code */
function character(code) {
  if (code >= FIRST_EXTRA) return SITE.fonts.extras[code - FIRST_EXTRA];
  return code < 32 ? "" : String.fromCharCode(code);
}

/** A letter or two in the middle of a tile may have the tile's width. @param {Shape} text @param {Shape} tile */
function centre(text, { edges: [left, top, right, bottom], size = 0 }) {
  const [from, above, to, below] = text.edges;
  const across = Math.abs(left + right - from - to) / 2;
  const down = (top + bottom - size - above - below) / 2;
  if (across > OFF_CENTRE || right - left !== bottom - top) return;
  const half = Math.min(Math.max((to - from) / 2, (right - left) * 0.42), (to - from) / 2 + 4);
  const shift = Math.abs(down) <= OFF_CENTRE / 2 ? down : 0;
  const middle = (left + right) / 2;
  text.edges = [middle - half, above + shift, middle + half, below + shift];
  text.reach[0] = Math.min(text.reach[0], left);
  text.reach[2] = Math.max(text.reach[2], right);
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
      /** @type {Shape} */
      const shape = { kind: "text", edges, reach, colour, text, font, slanted };
      if (last?.kind === "box" && text.length === 1) centre(shape, last);
      shapes.push(shape);
    } else if (kind !== OVERLAY) {
      const name = kind === BOX ? "box" : kind === SLOPE ? "slope" : "fill";
      const more = kind === AREA ? {} : { size, edgeColour };
      shapes.push({ kind: name, edges: reach, reach, colour, ...more });
    }
  }
  return areas;
}
