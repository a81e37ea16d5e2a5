// rp2350js's Cortex-M33, given the names that rp2040js's core has, and mended where MicroPython
// would notice: the GPIO coprocessor, integers in floating-point registers, and interrupts.

import { Fault, PC, hex } from './memory.mjs';
import { afterOne } from './wide.mjs';

const SLOW_BUS = 0x4, SLOW_BUS_CYCLES = 3; // the first digit of its addresses, and what an access adds
const PRIORITIES = 0xe400, PRIORITIES_END = 0xe440, PRIORITIES_SLIP = 0x100; // rp2350js has them too high
const FIRST_IRQ = 16;
const COPROCESSOR_CYCLES = 2;

const GPIO = 0, DOUBLES = 2, FLOATS = 5; // coprocessors, by half their numbers
const USING_FLOATS = 1 << 2; // in CONTROL: exceptions must then stack those registers too
const OUTPUTS = 0x10, ENABLES = 0x30, INPUTS = 0x04; // in the single-cycle port
const PUT = 0, XOR = 1, SET = 2, CLEAR = 3;
const ALIASES = [0, 0x18, 0x08, 0x10]; // of a register, for each of those

/** The instructions of the SDK's gpio_coproc.h, for the 30 pins that a Pico 2 has. */
function gpioInstruction(sio, r, op, more) {
  const pair = !(op & 0x200), first = more >> 12, second = op & 15;
  const register = [OUTPUTS, ENABLES, INPUTS][(more >> 2) & 3], highPins = more & 1;
  if (op & 0x10) {
    r[first] = highPins ? 0 : sio.readUint32(register, 0);
    if (pair) r[second] = 0;
    return;
  }
  const kind = pair ? (more >> 4) & 15 : (op >> 5) & 7;
  let action = kind & 3, mask = r[first];
  if (kind >> 2 === 1) { // one pin, by its number, if the second register says so
    mask = r[first] < 32 ? 1 << r[first] : 0;
    if (action === PUT) action = r[second] & 1 ? SET : CLEAR;
    else if (pair && !(r[second] & 1)) return;
  } else if (highPins || (kind >> 2 === 2 && r[second])) {
    return;
  }
  sio.writeUint32(register + ALIASES[action], mask, 0);
}

/**
 * Loads, stores and moves of floating-point registers; false for any other instruction. Compilers
 * keep 64-bit integers there, and rp2350js would move only half, and only as a number.
 */
function moveFloats(mcu, r, bits, op, more) {
  const loading = op & 0x10, double = more & 0x100, base = op & 15, first = more >> 12;
  const exchange = (register, at) => (loading ? (r[register] = bits[at]) : (bits[at] = r[register]));
  if ((op & 0xffe0) === 0xee00 && (more & 0xf7f) === 0xa10) {
    exchange(first, (base << 1) | ((more >> 7) & 1));
  } else if ((op & 0xffe0) === 0xec40) {
    const at = ((more & 15) << 1) | (double ? 0 : (more >> 5) & 1);
    exchange(first, at);
    exchange(base, at + 1);
  } else if ((op & 0xfe00) === 0xec00 && op & 0x180) {
    const at = (first << 1) | (double ? 0 : (op >> 6) & 1), single = (op & 0x120) === 0x100;
    const from = base === PC ? (r[PC] + 4) & ~3 : r[base], moved = from + (op & 0x80 ? 4 : -4) * (more & 255);
    const lowest = op & 0x100 ? moved : from, words = single ? (double ? 2 : 1) : more & 255;
    for (let word = 0; word < words; word++) {
      if (loading) bits[at + word] = mcu.readUint32(lowest + 4 * word);
      else mcu.writeUint32(lowest + 4 * word, bits[at + word]);
    }
    if (op & 0x20) r[base] = moved;
  } else {
    return false;
  }
  return true;
}

/** A request stays pending for as long as its peripheral raises it. Only the first core hears. */
function holdInterrupts(mcu, core, bits) {
  const raised = (core.raised = new Uint8Array(64));
  mcu.setInterrupt = (irq, level) => {
    raised[irq] = level;
    core.setInterrupt(irq, level);
  };
  // rp2350js stacks the floating-point registers by value, and so must be shown their bits.
  const { regs } = core, floats = regs.s;
  for (const name of ['exceptionEntry', 'exceptionReturn']) {
    const original = core[name].bind(core);
    core[name] = (value) => {
      const irq = regs.ipsr - FIRST_IRQ;
      regs.s = bits;
      original(value);
      regs.s = floats;
      if (name === 'exceptionReturn' && raised[irq]) core.setInterrupt(irq, true);
    };
  }
  for (const name of ['readUint32ViaCore', 'writeUint32ViaCore']) {
    const original = mcu.ppb[name].bind(mcu.ppb);
    mcu.ppb[name] = (offset, ...rest) =>
      original(offset + (offset >= PRIORITIES && offset < PRIORITIES_END ? PRIORITIES_SLIP : 0), ...rest);
  }
}

export function adaptM33(mcu, fail) {
  const core = mcu.core[0], { regs } = core;
  const names = {
    registers: regs.r,
    get N() { return regs.N; }, set N(value) { regs.N = value; },
    get Z() { return regs.Z; }, set Z(value) { regs.Z = value; },
    get C() { return regs.C; }, set C(value) { regs.C = value; },
    get V() { return regs.V; }, set V(value) { regs.V = value; },
    get APSR() { return regs.xpsr; }, set APSR(value) { regs.xpsr = value; },
    get itState() { return regs.itState; }, set itState(value) { regs.itState = value; },
    get IPSR() { return regs.ipsr; },
  };
  Object.setPrototypeOf(core, Object.setPrototypeOf(names, Object.getPrototypeOf(core)));
  const bits = new Uint32Array(regs.s.buffer);
  holdInterrupts(mcu, core, bits);
  core.onBreak = () => fail('a panic or a failed assertion');
  core.deliverFault = () => fail('a hard fault');

  let waited = 0;
  const find = mcu.findPeripheral.bind(mcu), execute = core.executeInstruction.bind(core);
  mcu.findPeripheral = (address) => {
    if (address >>> 28 === SLOW_BUS) waited = SLOW_BUS_CYCLES;
    return find(address);
  };
  /** Whether it was one of ours. The quick core has tested any condition. */
  const coprocess = (op, more) => {
    const coprocessor = (more >> 9) & 7;
    if (coprocessor === DOUBLES && !(op & 0x10 && more & 0x10)) fail('arithmetic in doubles, which is not emulated');
    if (coprocessor === GPIO) gpioInstruction(mcu.sio, regs.r, op, more);
    else if (coprocessor === FLOATS && moveFloats(mcu, regs.r, bits, op, more)) regs.control |= USING_FLOATS;
    else return false;
    regs.pc += 4;
    regs.itState = afterOne(regs.itState);
    return true;
  };
  core.executeInstruction = () => {
    const { pc } = regs, op = mcu.readUint16(pc);
    waited = 0;
    try {
      if ((op & 0xec00) === 0xec00 && coprocess(op, mcu.readUint16(pc + 2))) return COPROCESSOR_CYCLES;
      return execute() + waited;
    } catch (error) {
      if (error.constructor !== Error) throw error;
      throw new Fault(`${error.message.replace(/^RP2350 | at PC=.*/g, '')}, at ${hex(pc)}`);
    }
  };
  return core;
}
