// The flash chip, through the boot ROM's functions for it. Neither emulator has a model of one.

import { Fault, LR, PC } from './memory.mjs';

// A W25Q16JV's typical times, in nanoseconds.
const SECTOR = 4096, ERASE_TIME = 45e6;
const PAGE = 256, PROGRAM_TIME = 0.4e6;

export class Flash {
  constructor(chip) {
    this.chip = chip;
    this.erases = 0;
    this.pages = 0;
    this.latest = null; // the last write: its place, what lay there, and when it began
    this.journal = null; // while it is a list, it gets every write
    const { core } = chip;
    const handlers = {
      IF() {}, // connect the flash
      EX() {}, // leave execute-in-place mode
      CX() {}, // enter it
      FC: () => core.cache.flush(),
      RE: (offset, count) => this.erase(offset, count),
      RP: (offset, data, count) => this.program(offset, data, count),
    };
    const { registers } = core;
    for (const [name, address] of chip.processor.romFunctions()) {
      const handler = handlers[String.fromCharCode(name & 255, name >> 8)];
      if (!handler) continue;
      chip.trap(address, () => {
        handler(registers[0], registers[1], registers[2]);
        registers[PC] = registers[LR] & ~1;
      });
    }
  }

  erase(offset, count) {
    this.erases += count / SECTOR;
    this.begin(offset, count, SECTOR, ERASE_TIME).fill(0xff);
  }

  program(offset, data, count) {
    this.pages += count / PAGE;
    const bytes = this.begin(offset, count, PAGE, PROGRAM_TIME);
    for (let at = 0; at < count; at++) bytes[at] &= this.chip.mcu.readUint8(data + at);
  }

  /** Hold the processor for the length of a write, and return the bytes that it changes. */
  begin(offset, count, unit, unitTime) {
    if (offset % unit || count % unit || offset < 0 || offset + count > this.chip.flashSize) {
      throw new Fault(`a write of ${count} bytes of flash at ${offset}, in units of ${unit}`);
    }
    const { chip } = this;
    const bytes = chip.mcu.flash.subarray(offset, offset + count);
    this.latest = { offset, before: bytes.slice(), began: chip.clock.nanos };
    this.journal?.push(this.latest);
    chip.stalledUntil = chip.clock.nanos + (count / unit) * unitTime;
    return bytes;
  }

  /** What a power cut would leave now: a write in progress is done only as far as it got. */
  contents() {
    const { clock, flashSize, mcu, stalledUntil } = this.chip;
    const bytes = mcu.flash.slice(0, flashSize);
    if (clock.nanos < stalledUntil) {
      const { offset, before, began } = this.latest;
      const done = Math.floor((before.length * (clock.nanos - began)) / (stalledUntil - began));
      bytes.set(before.subarray(done), offset + done);
    }
    return bytes;
  }
}
