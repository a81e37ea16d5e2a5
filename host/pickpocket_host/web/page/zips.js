// A backup's zip. fflate packs and inflates. Its own reader of zips checks no CRC, and goes on past
// the size that a file states, so the list of files is read here.

import "./fflate.js";
import { crc32 } from "./site.js";

/**
 * @typedef {import("./site.js").Bytes} Bytes
 * @typedef {{name: string, size: number, unpack: () => Bytes}} Member
 */

const [LISTED, END] = [0x02014b50, 0x06054b50];
const [LOCAL_SIZE, LISTED_SIZE, END_SIZE] = [30, 46, 22];
const LONGEST_COMMENT = 0xffff;
const [STORED, DEFLATED, ENCRYPTED] = [0, 8, 1];
const SIP = 4096; // bytes, which can inflate a thousandfold

/** A sound zip, but encrypted, too large or packed by a rare method. */
export class Unsupported extends Error {}

/** @param {Record<string, Bytes>} members */
export const zipped = (members) => fflate.zipSync(members);

/** @param {Bytes} packed @param {number} size */
function inflated(packed, size) {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new fflate.Inflate((piece) => {
    bytes.set(piece, filled); // which throws past the end
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += SIP) stream.push(packed.subarray(at, at + SIP));
  return bytes.subarray(0, filled);
}

/** Damage throws, here or in `unpack`. @param {Bytes} zip @returns {Member[]} */
export function listed(zip) {
  const view = new DataView(zip.buffer);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  const text = (/** @type {number} */ at, /** @type {number} */ length) =>
    new TextDecoder().decode(zip.subarray(at, at + length));
  let end = zip.length - END_SIZE;
  while (long(end) !== END) if (zip.length - END_SIZE - end-- > LONGEST_COMMENT) throw Error();

  const members = [];
  for (let at = long(end + 16); long(at) === LISTED; ) {
    const [flags, method, nameSize] = [short(at + 8), short(at + 10), short(at + 28)];
    const [crc, packedSize, size, local] = [16, 20, 24, 42].map((field) => long(at + field));
    const name = text(at + LISTED_SIZE, nameSize);
    const unpack = () => {
      if (flags & ENCRYPTED || (method !== STORED && method !== DEFLATED)) throw new Unsupported();
      if (text(local + LOCAL_SIZE, short(local + 26)) !== name) throw Error();
      if (packedSize > 2 * size + 64) throw Error(); // or a small file could be any amount of work
      const start = local + LOCAL_SIZE + short(local + 26) + short(local + 28);
      const packed = zip.subarray(start, start + packedSize);
      const bytes = method === DEFLATED ? inflated(packed, size) : packed;
      if (bytes.length !== size || crc32(bytes) !== crc) throw Error();
      return bytes;
    };
    if (members.push({ name, size, unpack }) > short(end + 10)) throw Error();
    at += LISTED_SIZE + nameSize + short(at + 30) + short(at + 32);
  }
  if (new Set(members.map(({ name }) => name)).size !== short(end + 10)) throw Error();
  return members;
}
