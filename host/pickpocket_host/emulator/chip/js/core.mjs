// A quick Cortex-M0+ or M33, for the instructions that MicroPython spends its time in. It shares
// its registers with the emulator's own core, which is ten times slower, and takes over for
// peripherals, exceptions and the rare instructions. For an M0+ both count cycles the same way.

import * as memory from './memory.mjs';
import * as thumb from './wide.mjs';

// Node compiles these as constants only if they are a module's own.
const { FLASH, IN_FLASH, IN_RAM, RAM, SIO, LR, PC, SP, Fault, FlashCache, hex } = memory;
const { ALIGNMENT_MASKS, LDR, LDRB, LDRH, LDRSB, LDRSH, STR, STRB, STRH } = memory;
const { CARRY, NOT_HERE, OVERFLOW, SIGN, WideInstructions, ZERO, afterOne, holds } = thumb;

// Why `run` returned.
export const SPENT = 0;
export const UNKNOWN = 1; // the next instruction is for the slow core
export const CALLED = 2; // perhaps a watched address

// Past the single-cycle port's pins lie the divider and the spinlocks, which need no clock.
const SIO_ARITHMETIC = SIO + 0x60, SIO_END = SIO + 0x180;
const NO_ACCESS = -1;
const FIRST_WIDE = 0xe800;

/** CMP, CMN and TST: the short instructions that set the flags even under an IT. */
const compares = (op) => op >> 11 === 0b00101 || op >> 8 === 0x45 || (op >> 8 === 0x42 && op >> 6 !== 0x109);
/** How far CBZ and CBNZ jump. */
const skipped = (op) => 4 + (((op >> 3) & 0x40) | ((op >> 2) & 0x3e));

export class Core {
  /** `slow` is the emulator's own core. An M33 has `wide` instructions. */
  constructor(mcu, slow, wide) {
    this.mcu = mcu;
    this.slow = slow;
    this.flags = new Int32Array(4);
    this.conditions = 0; // an IT's, for the instructions after it
    this.sio = mcu.sio;
    this.registers = new Int32Array(slow.registers.buffer);
    this.ramEnd = RAM + mcu.sram.length;
    this.ram8 = mcu.sram;
    this.ram16 = new Uint16Array(mcu.sram.buffer);
    this.ram32 = new Int32Array(mcu.sram.buffer);
    this.flash8 = mcu.flash;
    this.flash16 = mcu.flash16;
    this.flash32 = new Int32Array(mcu.flash.buffer);
    this.rom16 = new Uint16Array(mcu.bootrom.buffer);
    this.cache = new FlashCache();
    this.wide = wide ? new WideInstructions(this) : null;
    this.watched = new Uint8Array(0x10000); // by the low bits of an address
    this.stopped = SPENT;
    this.lowestSP = this.ramEnd; // during the last run
  }

  /** Have `run` stop when a call reaches `address`. It may stop at a few others too. */
  watch(address) {
    this.watched[address & 0xfffe] = 1;
  }

  /** Execute for about `budget` cycles, and return how many it took. */
  run(budget) {
    const { slow, flags } = this;
    flags[SIGN] = slow.N ? -1 : 0;
    flags[ZERO] = slow.Z ? 0 : 1;
    flags[CARRY] = slow.C ? 1 : 0;
    flags[OVERFLOW] = slow.V ? -1 : 0;
    if (this.wide) this.conditions = slow.itState;
    this.lowestSP = this.registers[SP];
    let cycles = 0;
    do {
      cycles += this.conditions ? this.executeConditional() : this.execute(budget - cycles);
    } while (this.stopped === SPENT && cycles < budget);
    slow.N = flags[SIGN] < 0;
    slow.Z = flags[ZERO] === 0;
    slow.C = flags[CARRY] === 1;
    slow.V = flags[OVERFLOW] < 0;
    if (this.wide) slow.itState = this.conditions;
    return cycles;
  }

  /** One of the instructions after an IT. */
  executeConditional() {
    const { conditions, flags, registers } = this, op = this.mcu.readUint16(registers[PC]);
    const sign = flags[SIGN], zero = flags[ZERO], carry = flags[CARRY], overflow = flags[OVERFLOW];
    let cycles = 1;
    if (holds(conditions >> 4, flags)) {
      cycles = this.execute(1);
      if (this.stopped === UNKNOWN) return cycles;
      if (op < FIRST_WIDE && !compares(op)) {
        flags[SIGN] = sign; flags[ZERO] = zero; flags[CARRY] = carry; flags[OVERFLOW] = overflow;
      }
    } else {
      registers[PC] += op < FIRST_WIDE ? 2 : 4;
      this.stopped = SPENT;
    }
    this.conditions = afterOne(conditions);
    return cycles;
  }

  /**
   * As far as the budget, or the next IT.
   *
   * It is one long function so that the flags and the program counter stay in local variables.
   * N is the sign of `sign`, V the sign of `overflow`, and Z is whether `zero` is 0.
   */
  execute(budget) {
    const { sio, registers: r, flags, cache, wide, watched, rom16 } = this;
    const { ram8, ram16, ram32, flash8, flash16, flash32 } = this, ramEnd = this.ramEnd | 0;
    let sign = flags[SIGN], zero = flags[ZERO], carry = flags[CARRY], overflow = flags[OVERFLOW];
    let pc = r[PC] & ~1, lowestSP = this.lowestSP | 0;
    let cycles = 0, fetchedLine = -1, stopped = UNKNOWN;

    running: for (;;) {
      if (cycles >= budget) {
        stopped = SPENT;
        break;
      }
      let op = 0;
      if (pc >= RAM && pc < ramEnd) {
        op = ram16[(pc & IN_RAM) >> 1];
      } else if (pc >> 24 === FLASH >> 24) {
        op = flash16[(pc & IN_FLASH) >> 1];
        if (pc >> 3 !== fetchedLine) {
          fetchedLine = pc >> 3;
          cycles = (cycles + cache.read(pc)) | 0;
        }
      } else if (pc >= 0 && pc >> 1 < rom16.length) {
        op = rom16[pc >> 1];
      } else {
        throw new Fault(`a jump to ${hex(pc)}, where there is no code`);
      }

      // The fields that most instructions have. `target` receives the result.
      const source = (op >> 3) & 7, high = (op >> 8) & 7, imm5 = (op >> 6) & 31, imm8 = op & 255;
      let target = op & 7;
      let access = NO_ACCESS, address = 0;

      switch (op >> 11) {
        case 0b00000: { // LSLS by a constant
          const value = r[source];
          if (imm5) carry = (value >>> (32 - imm5)) & 1;
          r[target] = sign = zero = value << imm5;
          break;
        }
        case 0b00001: { // LSRS by a constant, where 0 means 32
          const value = r[source];
          carry = (value >>> (imm5 - 1)) & 1;
          r[target] = sign = zero = imm5 ? (value >>> imm5) | 0 : 0;
          break;
        }
        case 0b00010: { // ASRS by a constant, where 0 means 32
          const value = r[source];
          carry = (value >>> (imm5 - 1)) & 1;
          r[target] = sign = zero = value >> (imm5 || 31);
          break;
        }
        case 0b00011: { // ADDS or SUBS of a register or a small constant
          const left = r[source], right = op & 0x400 ? imm5 & 7 : r[imm5 & 7];
          if (op & 0x200) {
            sign = (left - right) | 0;
            carry = left >>> 0 >= right >>> 0 ? 1 : 0;
            overflow = (left ^ right) & (left ^ sign);
          } else {
            sign = (left + right) | 0;
            carry = sign >>> 0 < left >>> 0 ? 1 : 0;
            overflow = (left ^ sign) & (right ^ sign);
          }
          r[target] = zero = sign;
          break;
        }
        case 0b00100: // MOVS of a constant
          r[high] = sign = zero = imm8;
          break;
        case 0b00101: // CMP with a constant
        case 0b00111: { // SUBS of a constant
          const left = r[high];
          sign = zero = (left - imm8) | 0;
          carry = left >>> 0 >= imm8 ? 1 : 0;
          overflow = left & ~sign;
          if (op & 0x1000) r[high] = sign;
          break;
        }
        case 0b00110: { // ADDS of a constant
          const left = r[high];
          r[high] = sign = zero = (left + imm8) | 0;
          carry = sign >>> 0 < imm8 ? 1 : 0;
          overflow = ~left & sign;
          break;
        }
        case 0b01000: {
          const anyRegister = op & 0x400;
          if (anyRegister) target |= (op >> 4) & 8;
          const from = anyRegister ? (op >> 3) & 15 : source;
          const left = r[target], right = r[from], shift = right & 255;
          if (from === PC) break running;
          switch (anyRegister ? 16 | (high & 3) : imm5) {
            case 0: // ANDS
              r[target] = sign = zero = left & right;
              break;
            case 1: // EORS
              r[target] = sign = zero = left ^ right;
              break;
            case 2: // LSLS
              if (shift) carry = shift > 32 ? 0 : (left >>> (32 - shift)) & 1;
              r[target] = sign = zero = shift > 31 ? 0 : left << shift;
              break;
            case 3: // LSRS
              if (shift) carry = shift > 32 ? 0 : (left >>> (shift - 1)) & 1;
              r[target] = sign = zero = shift > 31 ? 0 : (left >>> shift) | 0;
              break;
            case 4: // ASRS
              if (shift) carry = (left >> Math.min(shift - 1, 31)) & 1;
              r[target] = sign = zero = left >> Math.min(shift, 31);
              break;
            case 5: // ADCS
            case 6: { // SBCS
              const added = imm5 === 5 ? right : ~right;
              r[target] = sign = zero = (left + added + carry) | 0;
              carry = ((left & added) | ((left ^ added) & ~sign)) >>> 31;
              overflow = (left ^ sign) & (added ^ sign);
              break;
            }
            case 8: // TST
              sign = zero = left & right;
              break;
            case 9: // RSBS from 0
              r[target] = sign = zero = (0 - right) | 0;
              carry = right ? 0 : 1;
              overflow = right & sign;
              break;
            case 10: // CMP
            case 17:
              if (target === PC) break running;
              sign = zero = (left - right) | 0;
              carry = left >>> 0 >= right >>> 0 ? 1 : 0;
              overflow = (left ^ right) & (left ^ sign);
              break;
            case 11: // CMN
              sign = zero = (left + right) | 0;
              carry = sign >>> 0 < left >>> 0 ? 1 : 0;
              overflow = (left ^ sign) & (right ^ sign);
              break;
            case 12: // ORRS
              r[target] = sign = zero = left | right;
              break;
            case 13: // MULS
              r[target] = sign = zero = Math.imul(left, right);
              break;
            case 14: // BICS
              r[target] = sign = zero = left & ~right;
              break;
            case 15: // MVNS
              r[target] = sign = zero = ~right;
              break;
            case 16: // ADD
              if (target === PC) break running;
              r[target] = left + right;
              if (r[SP] < lowestSP) lowestSP = r[SP];
              break;
            case 18: // MOV
              if (target === PC) {
                pc = right & ~1;
                cycles += 2;
                continue running;
              }
              r[target] = right;
              if (r[SP] < lowestSP) lowestSP = r[SP];
              break;
            case 19: // BX or BLX
              if (right < 0) break running; // the end of an exception
              if (op & 0x80) r[LR] = pc + 3;
              pc = right & ~1;
              cycles += 2;
              if (!watched[pc & 0xffff]) continue running;
              stopped = CALLED;
              break running;
            default:
              break running;
          }
          break;
        }
        case 0b01001: // LDR of a literal
          access = LDR; target = high; address = ((pc + 4) & ~3) + (imm8 << 2);
          break;
        case 0b01010: // any load or store at the sum of two registers
        case 0b01011:
          access = (op >> 9) & 7; address = (r[source] + r[imm5 & 7]) | 0;
          break;
        case 0b01100:
          access = STR; address = (r[source] + (imm5 << 2)) | 0;
          break;
        case 0b01101:
          access = LDR; address = (r[source] + (imm5 << 2)) | 0;
          break;
        case 0b01110:
          access = STRB; address = (r[source] + imm5) | 0;
          break;
        case 0b01111:
          access = LDRB; address = (r[source] + imm5) | 0;
          break;
        case 0b10000:
          access = STRH; address = (r[source] + (imm5 << 1)) | 0;
          break;
        case 0b10001:
          access = LDRH; address = (r[source] + (imm5 << 1)) | 0;
          break;
        case 0b10010:
          access = STR; target = high; address = (r[SP] + (imm8 << 2)) | 0;
          break;
        case 0b10011:
          access = LDR; target = high; address = (r[SP] + (imm8 << 2)) | 0;
          break;
        case 0b10100: // ADR
          r[high] = ((pc + 4) & ~3) + (imm8 << 2);
          break;
        case 0b10101: // ADD of SP and a constant
          r[high] = r[SP] + (imm8 << 2);
          break;
        case 0b10110:
          if (wide !== null && (high & 5) === 1) { // CBZ
            if (r[target] !== 0) break;
            pc = (pc + skipped(op)) | 0;
            cycles += 2;
            continue running;
          } else if (high === 0) { // ADD or SUB on SP
            r[SP] += (op & 0x80 ? -4 : 4) * (op & 127);
          } else if (high === 2) { // SXTH, SXTB, UXTH or UXTB
            const unused = op & 0x40 ? 24 : 16, value = r[source] << unused;
            r[target] = op & 0x80 ? value >>> unused : value >> unused;
          } else if (high >> 1 === 2) { // PUSH
            let word = (r[SP] & IN_RAM) >> 2;
            if (op & 0x100) ram32[--word] = r[LR];
            for (let list = imm8; list; cycles++) {
              const last = 31 - Math.clz32(list);
              ram32[--word] = r[last];
              list ^= 1 << last;
            }
            r[SP] = RAM | (word << 2);
          } else {
            break running;
          }
          if (r[SP] < lowestSP) lowestSP = r[SP];
          break;
        case 0b10111: {
          if (wide !== null && (high & 5) === 1) { // CBNZ
            if (r[target] === 0) break;
            pc = (pc + skipped(op)) | 0;
            cycles += 2;
            continue running;
          }
          if (wide !== null && high === 7 && op & 15) { // IT
            this.conditions = imm8;
            pc = (pc + 2) | 0;
            cycles++;
            stopped = SPENT;
            break running;
          }
          if (high >> 1 !== 2) break running; // or else POP
          let word = (r[SP] & IN_RAM) >> 2, end = word;
          for (let list = imm8; list; list &= list - 1) end++;
          if (op & 0x100 && ram32[end] < 0) break running; // the end of an exception
          for (let list = imm8; list; list &= list - 1, cycles++) {
            r[31 - Math.clz32(list & -list)] = ram32[word++];
          }
          if (op & 0x100) {
            pc = ram32[word] & ~1;
            r[SP] = RAM | ((word + 1) << 2);
            cycles += 3;
            continue running;
          }
          r[SP] = RAM | (word << 2);
          break;
        }
        case 0b11000: // STMIA
        case 0b11001: { // LDMIA
          const loading = op & 0x800;
          let at = r[high];
          const inFlash = loading && at >> 24 === FLASH >> 24;
          if (at & 3 || !(inFlash || (at >= RAM && at < ramEnd))) break running;
          for (let list = imm8; list; list &= list - 1, at += 4, cycles++) {
            const register = 31 - Math.clz32(list & -list);
            if (inFlash) {
              r[register] = flash32[(at & IN_FLASH) >> 2];
              cycles = (cycles + cache.read(at)) | 0;
            } else if (loading) {
              r[register] = ram32[(at & IN_RAM) >> 2];
            } else {
              ram32[(at & IN_RAM) >> 2] = r[register];
            }
          }
          if (!(imm8 & (1 << high))) r[high] = at;
          break;
        }
        case 0b11010: // B on a condition: `holds`, written out for speed
        case 0b11011: {
          let met = false;
          switch ((op >> 9) & 7) {
            case 0: met = zero === 0; break;
            case 1: met = carry === 1; break;
            case 2: met = sign < 0; break;
            case 3: met = overflow < 0; break;
            case 4: met = carry === 1 && zero !== 0; break;
            case 5: met = (sign ^ overflow) >= 0; break;
            case 6: met = (sign ^ overflow) >= 0 && zero !== 0; break;
            default: break running;
          }
          if (met !== ((op & 0x100) === 0)) break;
          pc = (pc + 4 + ((op << 24) >> 23)) | 0;
          cycles += 2;
          continue running;
        }
        case 0b11100: // B
          pc = (pc + 4 + ((op << 21) >> 20)) | 0;
          cycles += 2;
          continue running;
        default: { // those of 32 bits
          let second = 0;
          if (pc >= RAM) second = ram16[((pc + 2) & IN_RAM) >> 1];
          else if (pc >= FLASH) second = flash16[((pc + 2) & IN_FLASH) >> 1];
          else second = rom16[(pc + 2) >> 1];
          const next = (pc + 4) | 0, calls = op >> 11 === 0b11110 && second >> 11 === 0b11111;
          if (!calls && wide === null) break running;
          if (pc >= FLASH && pc < RAM) cycles = (cycles + cache.read(pc + 2)) | 0;
          if (calls) { // BL, to within 4 MB
            r[LR] = next + 1;
            pc = (next + (((op << 21) >> 9) | ((second & 0x7ff) << 1))) | 0;
            cycles += 3;
          } else {
            flags[SIGN] = sign; flags[ZERO] = zero; flags[CARRY] = carry; flags[OVERFLOW] = overflow;
            r[PC] = next;
            const taken = wide.execute(op, second);
            if (taken === NOT_HERE) break running;
            sign = flags[SIGN]; zero = flags[ZERO]; carry = flags[CARRY]; overflow = flags[OVERFLOW];
            if (r[SP] < lowestSP) lowestSP = r[SP];
            cycles = (cycles + taken) | 0;
            pc = r[PC];
            if (pc === next) continue running;
          }
          if (!watched[pc & 0xffff]) continue running;
          stopped = CALLED;
          break running;
        }
      }

      if (access !== NO_ACCESS) {
        if (address & ALIGNMENT_MASKS[access]) {
          if (wide !== null) break; // an M33 allows it
          throw new Fault(`an unaligned access to ${hex(address)} at ${hex(pc)}`);
        }
        if (address >= RAM && address < ramEnd) {
          const at = address & IN_RAM;
          if (access === LDR) r[target] = ram32[at >> 2];
          else if (access === STR) ram32[at >> 2] = r[target];
          else if (access === LDRB) r[target] = ram8[at];
          else if (access === LDRH) r[target] = ram16[at >> 1];
          else if (access === STRB) ram8[at] = r[target];
          else if (access === STRH) ram16[at >> 1] = r[target];
          else if (access === LDRSB) r[target] = (ram8[at] << 24) >> 24;
          else r[target] = (ram16[at >> 1] << 16) >> 16;
        } else if (address >> 24 === FLASH >> 24 && access >= LDRSB) {
          const at = address & IN_FLASH;
          cycles = (cycles + cache.read(address)) | 0;
          if (access === LDR) r[target] = flash32[at >> 2];
          else if (access === LDRB) r[target] = flash8[at];
          else if (access === LDRH) r[target] = flash16[at >> 1];
          else if (access === LDRSH) r[target] = (flash16[at >> 1] << 16) >> 16;
          else r[target] = (flash8[at] << 24) >> 24;
        } else if (access === LDR && address === SIO) {
          r[target] = 0; // the core's number, which MicroPython asks for at every call
          cycles--;
        } else if (address >= SIO_ARITHMETIC && address < SIO_END && (access & ~LDR) === 0) {
          if (access === LDR) r[target] = sio.readUint32(address - SIO, 0);
          else sio.writeUint32(address - SIO, r[target] >>> 0, 0);
          cycles--;
        } else {
          break;
        }
        if (wide === null || access >= LDRSB) cycles++; // an M33 does not wait for a store
      }
      pc = (pc + 2) | 0;
      cycles++;
    }

    r[PC] = pc;
    flags[SIGN] = sign; flags[ZERO] = zero; flags[CARRY] = carry; flags[OVERFLOW] = overflow;
    this.stopped = stopped;
    this.lowestSP = lowestSP;
    return cycles;
  }
}
