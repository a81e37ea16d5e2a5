// The site's files: what the builder says of them, and fetching one whole and sound.

import { find } from "./dom.js";

/**
 * @typedef {{path: string, size: number, crc: number, needed?: boolean}} Entry
 * @typedef {typeof import("./texts.json")["en"]} Texts
 * @typedef {{height: number, sample: string, width: number}} Measures of a font of the firmware
 * @typedef {object} Site
 * @property {string} version
 * @property {boolean} family
 * @property {Record<string, Entry>} binaries
 * @property {Record<string, Entry>} words
 * @property {Record<string, Record<string, string>>} spellings by dictionary, é as E and the like
 * @property {{extras: string, faces: Record<string, Measures>}} fonts
 * @property {Record<string, Texts>} texts by language
 * @typedef {(share: number) => void} Progress
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

/** @type {Site} */
export const SITE = JSON.parse(find("#site").textContent ?? "");
export const HOME = new URL(".", location.href);

const CACHE = `pickpocket ${HOME.pathname} ${SITE.version}`; // as worker.js names it
const STALLED_MS = 30_000;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** A page that came by plain HTTP has no SHA-256. @param {Bytes} bytes */
export function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** @param {string} path */
export async function isKept(path) {
  try {
    return Boolean(await caches.match(path));
  } catch {
    return false; // caches are forbidden, or missing
  }
}

/** The file, if it was kept for use offline. @param {Entry} entry */
export async function kept(entry) {
  try {
    const response = await caches.match(entry.path);
    const bytes = response && new Uint8Array(await response.arrayBuffer());
    if (!bytes || crc32(bytes) === entry.crc) return bytes;
    for (const name of await caches.keys()) await (await caches.open(name)).delete(entry.path);
  } catch {
    // Caches are forbidden, or missing.
  }
  return undefined;
}

/** @param {Entry} entry @param {Progress} progress */
async function download(entry, progress) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_MS);
  let timer = watch();
  try {
    const response = await fetch(entry.path, { signal: stop.signal, cache: "no-store" });
    if (!response.ok || !response.body) throw new Error(`${entry.path}: ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(entry.size);
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      bytes.set(part.value, size);
      size += part.value.length;
      progress(size / entry.size);
    }
    if (crc32(bytes) !== entry.crc) throw new Error(`${entry.path} is damaged`);
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Entry} entry @param {Progress} progress */
async function obtain(entry, progress) {
  const old = await kept(entry);
  if (old) return old;
  const bytes = await download(entry, progress);
  try {
    await (await caches.open(CACHE)).put(entry.path, new Response(bytes));
  } catch {
    // It will be fetched again next time.
  }
  return bytes;
}

/** @param {Entry[]} entries @param {Progress} progress of them all together */
export function obtainAll(entries, progress) {
  const total = entries.reduce((sum, entry) => sum + entry.size, 0);
  const sizes = entries.map(() => 0);
  return Promise.all(
    entries.map((entry, index) =>
      obtain(entry, (share) => {
        sizes[index] = share * entry.size;
        progress(sizes.reduce((sum, size) => sum + size) / total);
      }),
    ),
  );
}
