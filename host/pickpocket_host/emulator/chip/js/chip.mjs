// A chip from power-on: its run loop, its sleep, and the depth of its stack.

import { CALLED, UNKNOWN } from './core.mjs';
import { Fault, RAM, SP, hex } from './memory.mjs';

const SEV = 0xbf40, WFE = 0xbf20, WFI = 0xbf30;
const LONGEST_RUN = 1 << 20; // cycles
const NO_SUCH_THING = /invalid memory address|undefined address|is not implemented yet/;

export class Chip {
  /** `Processor` is Rp2040 or Rp2350, and `library` its emulator, which lies in `folder`. */
  constructor(Processor, library, folder, flash) {
    const fail = (cause) => {
      throw new Fault(`${cause}, at ${hex(this.slow.PC)}`);
    };
    this.processor = new Processor(library, folder, flash, fail);
    const { mcu, core, slow, watchdog } = this.processor;
    Object.assign(this, { mcu, core, slow, flashSize: flash.length });
    mcu.logger = {
      debug() {},
      info() {},
      warn: (part, message) => NO_SUCH_THING.test(message) && fail(message),
      error: (part, message) => fail(`${part}: ${message}`),
    };
    watchdog.onWatchdogTrigger = () => {
      this.wasReset = true;
    };
    this.clock = mcu.clock;
    this.traps = new Map();
    this.wasReset = false;
    this.stalledUntil = 0; // nanoseconds, as all times here are
    this.spinning = false; // in a loop that only the next alarm can end
    this.asleep = 0;
    this.inInterrupts = 0;
    this.threadSP = core.ramEnd;
    this.deepestThread = 0;
    this.deepestInterrupt = 0;
    this.profiler = null;
  }

  /** Call `handler` whenever the function at `address` is called. */
  trap(address, handler) {
    this.traps.set(address & ~1, handler);
    this.core.watch(address);
  }

  /** Run to the time `until`. With `untilIdle`, return true as soon as the thread waits. */
  run(until, untilIdle) {
    const { clock, core, mcu, slow } = this;
    while (clock.nanos < until && !this.wasReset) {
      const room = Math.max(0, Math.min(clock.nextAlarm?.nanos ?? until, until) - clock.nanos);
      if (clock.nanos < this.stalledUntil || this.spinning) {
        this.spend(this.spinning ? room : Math.min(room, this.stalledUntil - clock.nanos));
        this.spinning = false;
        continue;
      }
      if (slow.interruptsUpdated && slow.checkForInterrupts()) slow.waiting = false;
      if (slow.waiting) {
        this.asleep += room;
        clock.tick(room);
        continue;
      }

      const cycleTime = 1e9 / mcu.clkSys;
      const longest = this.profiler?.cyclesToSample() ?? LONGEST_RUN;
      const interrupted = slow.IPSR !== 0;
      const cycles = core.run(Math.min(Math.ceil(room / cycleTime) || 1, longest));
      this.noteStack(interrupted);
      if (core.stopped !== UNKNOWN) {
        if (core.stopped === CALLED) this.traps.get(slow.PC)?.();
        this.spend(cycles * cycleTime);
        continue;
      }
      this.spend(cycles * cycleTime);
      const op = mcu.readUint16(slow.PC);
      if (op === SEV) slow.eventRegistered = true; // neither emulator tells the core itself
      const sleeps = !interrupted && (op === WFE || op === WFI);
      this.spend(slow.executeInstruction() * cycleTime);
      if (sleeps && untilIdle) return true;
    }
    return false;
  }

  spend(time) {
    if (this.slow.IPSR) this.inInterrupts += time;
    this.profiler?.sample(time);
    this.clock.tick(time);
  }

  noteStack(interrupted) {
    const { lowestSP, ramEnd, registers } = this.core;
    if (lowestSP < RAM) throw new Fault(`the stack pointer left RAM, at ${hex(this.slow.PC)}`);
    if (interrupted) {
      this.deepestInterrupt = Math.max(this.deepestInterrupt, this.threadSP - lowestSP);
    } else {
      this.threadSP = registers[SP];
      this.deepestThread = Math.max(this.deepestThread, ramEnd - lowestSP);
    }
  }
}
