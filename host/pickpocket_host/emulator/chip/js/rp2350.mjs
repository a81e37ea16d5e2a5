// An RP2350 that runs Arm code: rp2350js, with what it lacks of the clocks and the flash's timing.

import { Core } from './core.mjs';
import { adaptM33 } from './m33.mjs';
import { FLASH, Fault, RAM } from './memory.mjs';

const FUNCTION_TABLE = 0x14; // where the ROM points to its entries: a name, flags, and a value for each flag
const FOR_ARM = 4; // the flag of a function's address for secure Arm code
const LONGEST_BOOT = 20e6; // instructions

const CLOCKS = 0x40010, SYSTEM_PLL = 0x40050, POWER_STATES = 0x40018, FLASH_PORT = 0x400d0;
const SYSTEM_CLOCK = 0x3c, PERIPHERALS_CLOCK = 0x48;
const CRYSTAL = 12e6, USB_PLL = 48e6;
const TIMING = 0x0c, READ_FORMAT = 0x10;
const FORCE_OFF = 0x04, CORE_1 = 1 << 24, TO_OTHER_CORE = 0x54;

/** Have a peripheral keep what is written to some registers, and call `changed` after any write. */
function keep(peripheral, resetValues, changed) {
  const read = peripheral.readUint32.bind(peripheral), write = peripheral.writeUint32.bind(peripheral);
  const kept = (peripheral.kept = resetValues);
  peripheral.readUint32 = (offset) => kept[offset] ?? read(offset);
  peripheral.writeUint32 = (offset, value) => {
    if (offset in kept) kept[offset] = value >>> 0;
    else write(offset, value);
    changed();
  };
}

/** It has the same fields and methods as `Rp2040`. */
export class Rp2350 {
  static PACKAGE = 'rp2350js';
  spiData = [0x40080008, 0x40088008];
  dmaBusy = 1 << 26;

  constructor({ RP2350 }, _folder, flash, fail) {
    const mcu = (this.mcu = new RP2350({ coreArch: 'arm' }));
    const { peripherals } = mcu;
    mcu.flash.set(flash);
    this.slow = adaptM33(mcu, fail);
    this.core = new Core(mcu, this.slow, true);
    this.pinBanks = [peripherals[0x40028], peripherals[0x40038]];
    this.watchdog = mcu.watchdog;
    keep(peripherals[CLOCKS], { [PERIPHERALS_CLOCK]: 0 }, () => this.followClocks());
    keep(peripherals[FLASH_PORT], { [TIMING]: 0x40000004, [READ_FORMAT]: 0x1000 }, () => this.followFlash());
    keep(peripherals[POWER_STATES], { [FORCE_OFF]: 0 }, () => this.followCore1());
    this.core1Off = false;
    this.followClocks();
    this.followFlash();
  }

  /** The second core never runs, but a soft reset restarts it and waits for its greeting. */
  followCore1() {
    const off = Boolean(this.mcu.peripherals[POWER_STATES].kept[FORCE_OFF] & CORE_1);
    if (this.core1Off && !off) this.mcu.sio.writeUint32(TO_OTHER_CORE, 0, 1);
    this.core1Off = off;
  }

  /** Before the PLL has started, the ring oscillator is taken to be as quick as the crystal. */
  followClocks() {
    const { mcu } = this, clocks = mcu.peripherals[CLOCKS];
    const system = clocks.readUint32(SYSTEM_CLOCK), pll = mcu.peripherals[SYSTEM_PLL].foutpostdiv;
    mcu.clkSys = (system & 1 && [pll, USB_PLL][(system >> 5) & 7]) || CRYSTAL;
    mcu.clkPeri = [mcu.clkSys, pll, USB_PLL][(clocks.readUint32(PERIPHERALS_CLOCK) >> 5) & 7] ?? CRYSTAL;
  }

  /** A miss takes the clocks that the port has been set to. A read that follows on needs no address. */
  followFlash() {
    const { [TIMING]: timing, [READ_FORMAT]: format } = this.mcu.peripherals[FLASH_PORT].kept;
    const clocks = (bits, widthAt) => bits >> ((format >> widthAt) & 3);
    const command = clocks(8 * ((format >> 12) & 1), 0), address = clocks(24, 2), line = clocks(64, 8);
    const pause = clocks(4 * ((format >> 14) & 3), 4) + clocks(4 * ((format >> 16) & 7), 6);
    const divisor = timing & 255 || 256;
    this.core.cache.missCycles = divisor * (command + address + pause + line);
    this.core.cache.nextMissCycles = divisor * line;
  }

  /** Run the boot ROM, which keeps its stack where the quick core cannot reach. */
  start() {
    const { mcu, slow } = this;
    for (let count = 0; slow.PC < FLASH || slow.PC >= RAM; count++) {
      if (count > LONGEST_BOOT) throw new Fault('no program in the flash that the boot ROM would start');
      mcu.clock.tick((slow.executeInstruction() * 1e9) / mcu.clkSys);
    }
  }

  *romFunctions() {
    const { rom16 } = this.core;
    for (let entry = rom16[FUNCTION_TABLE >> 1] >> 1; rom16[entry]; ) {
      const name = rom16[entry++];
      for (let flags = rom16[entry++]; flags; flags &= flags - 1, entry++) {
        if ((flags & -flags) === FOR_ARM) yield [name, rom16[entry]];
      }
    }
  }
}
