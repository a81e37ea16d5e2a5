// Where time and heap go: by line of Python, and by C function. It needs MicroPython's symbols.

import { LR, PC, SP } from './memory.mjs';

// Offsets in MicroPython's structures, on a 32-bit port.
const STATE_FUNCTION = 0, STATE_IP = 4;
const FUNCTION_CONTEXT = 4, FUNCTION_BYTECODE = 12;
const CONTEXT_NAMES = 8;
const INTERVAL = 49999; // nanoseconds between samples: a prime, to keep out of step with any loop
const HEAP_BLOCK = 16;
const NOWHERE = 0x3ff0; // an address to return to
const COLLECTOR = /^gc_(collect|mark|sweep|deal_with|helper)/;

export class Profiler {
  /** `symbols` lists each function's address and name, in order. */
  constructor(chip, symbols) {
    Object.assign(this, { chip, symbols, mcu: chip.mcu, registers: chip.core.registers });
    this.unsampled = 0;
    this.calls = []; // of bytecode, innermost last
    this.fileNames = new Map();
    this.notes = { lines: [], functions: [], allocated: [] };
    const address = (name) => symbols.find((symbol) => symbol[1] === name)[0];
    this.nameOf = address('qstr_str');
    this.heapStart = address('__GcHeapStart');
    const trap = (name, handler) => chip.trap(address(name), () => chip.profiler && handler());
    trap('mp_execute_bytecode', () => {
      const { registers } = this, state = registers[0];
      this.innermost();
      this.calls.push({ sp: registers[SP], lr: registers[LR], state, code: this.word(state) });
    });
    trap('gc_alloc', () => {
      this.note('allocated', this.line(), Math.ceil(this.registers[0] / HEAP_BLOCK) * HEAP_BLOCK);
    });
  }

  word(address) {
    return this.mcu.readUint32(address) | 0;
  }

  cyclesToSample() {
    return Math.ceil(((INTERVAL - this.unsampled) * this.mcu.clkSys) / 1e9);
  }

  sample(time) {
    this.unsampled += time;
    if (this.unsampled < INTERVAL) return;
    const name = this.cFunction(this.registers[PC]);
    const place = this.chip.slow.IPSR ? '(interrupts)' : COLLECTOR.test(name) ? '(collecting)' : this.line();
    this.note('functions', name, this.unsampled / 1e6);
    this.note('lines', place, this.unsampled / 1e6);
    this.unsampled = 0;
  }

  note(table, key, amount) {
    this.notes[table].push({ us: this.chip.clock.micros, key, amount });
  }

  /** The totals since the last time, or within `span`: milliseconds, and bytes for `allocated`. */
  take(span) {
    const [start, end] = span ?? [0, Infinity], totals = {};
    for (const [table, notes] of Object.entries(this.notes)) {
      const sums = new Map();
      for (const { us, key, amount } of notes.splice(0)) {
        if (start <= us && us <= end) sums.set(key, (sums.get(key) ?? 0) + amount);
      }
      totals[table] = Object.fromEntries(sums);
    }
    return totals;
  }

  cFunction(pc) {
    if (pc >= this.heapStart) return '(viper)';
    let low = -1, high = this.symbols.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.symbols[middle][0] <= pc) low = middle;
      else high = middle - 1;
    }
    return low < 0 ? '(boot ROM)' : this.symbols[low][1];
  }

  /** A call has ended once the stack has passed it, or has overwritten its return address. */
  innermost() {
    const { calls } = this, sp = this.registers[SP];
    while (calls.length) {
      const call = calls.at(-1);
      const intact = this.word(call.sp - 4) === call.lr && this.word(call.state) === call.code;
      if (call.sp > sp && intact) return call;
      calls.pop();
    }
    return null;
  }

  /** FILE:LINE of the bytecode that is running. Viper code counts towards the line that called it. */
  line() {
    const call = this.innermost();
    if (!call) return '(outside Python)';
    const code = this.word(call.state + STATE_FUNCTION);
    const names = this.word(this.word(code + FUNCTION_CONTEXT) + CONTEXT_NAMES);
    const number = this.lineNumber(this.word(code + FUNCTION_BYTECODE), this.word(call.state + STATE_IP));
    return `${this.fileName(this.mcu.readUint16(names))}:${number}`;
  }

  /** Reads the prelude that MicroPython's py/bc.h describes. */
  lineNumber(bytecode, ip) {
    let at = bytecode;
    const next = () => this.mcu.readUint8(at++);
    let byte = next(), positional = byte & 3, keywordOnly = 0;
    for (let n = 0; byte & 128; n++) {
      byte = next();
      positional |= (byte & 4) << n;
      keywordOnly |= ((byte >> 3) & 1) << n;
    }
    let infoSize = 0, cells = 0, n = 0;
    do {
      byte = next();
      infoSize |= ((byte >> 1) & 63) << (6 * n);
      cells |= (byte & 1) << n++;
    } while (byte & 128);
    const infoEnd = at + infoSize;
    for (let names = 1 + positional + keywordOnly; names; ) if (!(next() & 128)) names--;
    let offset = ip - infoEnd - cells, line = 1;
    while (at < infoEnd) {
      byte = next();
      const long = byte & 128;
      offset -= byte & (long ? 15 : 31);
      if (offset < 0) break;
      line += long ? ((byte & 0x70) << 4) | next() : byte >> 5;
    }
    return line;
  }

  /** Has the chip look the name up, and puts its registers back. */
  fileName(qstr) {
    if (!this.fileNames.has(qstr)) {
      const { registers, mcu } = this, core = this.chip.slow;
      const saved = registers.slice(), { APSR, interruptsUpdated } = core;
      core.interruptsUpdated = false;
      core.APSR = 0; // which ends any IT
      registers[0] = qstr;
      registers[SP] -= 64;
      registers[LR] = NOWHERE | 1;
      registers[PC] = this.nameOf;
      while ((registers[PC] & ~1) !== NOWHERE) core.executeInstruction();
      let name = '';
      for (let at = registers[0]; mcu.readUint8(at); at++) name += String.fromCharCode(mcu.readUint8(at));
      this.fileNames.set(qstr, name);
      registers.set(saved);
      Object.assign(core, { APSR, interruptsUpdated });
    }
    return this.fileNames.get(qstr);
  }
}
