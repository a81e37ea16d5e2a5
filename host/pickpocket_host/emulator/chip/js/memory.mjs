// What the RP2040 and the RP2350 share: where memory lies, and the cache in front of the flash.

export const FLASH = 0x10000000;
export const RAM = 0x20000000;
export const SIO = 0xd0000000 | 0; // the single-cycle port
export const IN_RAM = 0xfffff;
export const IN_FLASH = 0xffffff;

// Loads and stores, numbered as in bits 9 to 11 of their short register-offset forms.
export const STR = 0, STRH = 1, STRB = 2, LDRSB = 3, LDR = 4, LDRH = 5, LDRB = 6, LDRSH = 7;
export const ALIGNMENT_MASKS = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);

export const SP = 13;
export const LR = 14;
export const PC = 15;

export class Fault extends Error {}

export const hex = (address) => `0x${(address >>> 0).toString(16)}`;

const SETS = 1024;

/** 16 KB in two ways, with lines of 8 bytes. Each chip says what a miss costs. */
export class FlashCache {
  constructor() {
    this.lines = new Int32Array(2 * SETS).fill(-1); // each set keeps its more recent line first
    this.missCycles = 0;
    this.nextMissCycles = 0; // for the line after the last that was missed
    this.lastMissed = -1;
  }

  flush() {
    this.lines.fill(-1);
  }

  /** The cycles that reading `address` adds. */
  read(address) {
    const line = address >> 3, set = (line & (SETS - 1)) << 1;
    return this.lines[set] === line ? 0 : this.bringForward(line, set);
  }

  bringForward(line, set) {
    const { lines } = this;
    const older = lines[set + 1];
    lines[set + 1] = lines[set];
    lines[set] = line;
    if (older === line) return 0;
    const follows = line === this.lastMissed + 1;
    this.lastMissed = line;
    return follows ? this.nextMissCycles : this.missCycles;
  }
}
