// An RP2040: rp2040js, with the boot ROM that it comes without.

import fs from 'node:fs';
import path from 'node:path';

import { Core } from './core.mjs';
import { FLASH } from './memory.mjs';

const MISS_CYCLES = 56; // 28 clocks of the flash, at half the processor's speed
const FUNCTION_TABLE = 0x14; // where the ROM points to its pairs of a name and an address

/** What `Chip` and the board's parts need to know of a processor. */
export class Rp2040 {
  static PACKAGE = 'rp2040js';
  spiData = [0x4003c008, 0x40040008];
  dmaBusy = 1 << 24;

  /** `fail` is for whatever would stop a real chip, or is not emulated. */
  constructor({ RP2040 }, folder, flash, fail) {
    const mcu = (this.mcu = new RP2040());
    mcu.loadBootrom(new Uint32Array(Uint8Array.from(fs.readFileSync(path.join(folder, 'bootrom.bin'))).buffer));
    mcu.flash.set(flash);
    mcu.onBreak = () => fail('a panic or a failed assertion');
    this.slow = mcu.core;
    this.core = new Core(mcu, this.slow, false);
    this.core.cache.missCycles = this.core.cache.nextMissCycles = MISS_CYCLES;
    this.pinBanks = [mcu.peripherals[0x40014], mcu.peripherals[0x4001c]];
    this.watchdog = mcu.peripherals[0x40058];
  }

  /** At the second-stage loader, as the ROM would. */
  start() {
    this.slow.PC = FLASH;
  }

  /** The two letters and the address of each of the ROM's functions. */
  *romFunctions() {
    const { rom16 } = this.core;
    for (let entry = rom16[FUNCTION_TABLE >> 1] >> 1; rom16[entry]; entry += 2) {
      yield [rom16[entry], rom16[entry + 1]];
    }
  }
}
