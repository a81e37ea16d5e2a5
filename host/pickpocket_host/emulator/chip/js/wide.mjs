// The Cortex-M33's 32-bit instructions, for the quick core. Floating point, the coprocessors,
// the system's registers and whatever touches a peripheral are left to rp2350js.

import * as memory from './memory.mjs';

const { FLASH, IN_FLASH, IN_RAM, PC, RAM, SIO } = memory; // as in core.mjs
const { ALIGNMENT_MASKS, LDR, LDRB, LDRH, LDRSB, LDRSH, STR, STRB, STRH } = memory;

// What `flags` holds, in the quick core's form.
export const SIGN = 0, ZERO = 1, CARRY = 2, OVERFLOW = 3;
export const NOT_HERE = 0;

const LOAD_CYCLES = 2, STORE_CYCLES = 1, JUMP_CYCLES = 2;
// By the sign bit, the two bits of the size, and the bit that loads.
const ACCESSES = Int8Array.of(STRB, LDRB, STRH, LDRH, STR, LDR, -1, -1, -1, LDRSB, -1, LDRSH, -1, -1, -1, -1);
const LSL = 0, LSR = 1, ASR = 2;
const AND = 0, BIC = 1, ORR = 2, ORN = 3, EOR = 4, ADD = 8, ADC = 10, SBC = 11, SUB = 13, RSB = 14;

/** Whether a condition holds. Its lowest bit turns it round. */
export function holds(condition, flags) {
  const sign = flags[SIGN], zero = flags[ZERO], carry = flags[CARRY], overflow = flags[OVERFLOW];
  let result = true;
  switch (condition >> 1) {
    case 0: result = zero === 0; break;
    case 1: result = carry === 1; break;
    case 2: result = sign < 0; break;
    case 3: result = overflow < 0; break;
    case 4: result = carry === 1 && zero !== 0; break;
    case 5: result = (sign ^ overflow) >= 0; break;
    case 6: result = (sign ^ overflow) >= 0 && zero !== 0; break;
  }
  return result === ((condition & 1) === 0);
}

/** What is left of an IT's conditions. */
export const afterOne = (conditions) => (conditions & 7 ? (conditions & 0xe0) | ((conditions << 1) & 31) : 0);

const rotated = (value, by) => (value >>> by) | (value << (32 - by));

function bitsIn(list) {
  let count = 0;
  for (; list; list &= list - 1) count++;
  return count;
}

/** Each method returns the cycles taken; or NOT_HERE, having changed nothing. */
export class WideInstructions {
  constructor(core) {
    const { registers: r, flags, slow, cache, ramEnd, ram8, ram16, ram32, flash8, flash16, flash32 } = core;
    Object.assign(this, { r, flags, slow, cache, ramEnd, ram8, ram16, ram32, flash8, flash16, flash32 });
  }

  /** `op` and `more` are its halves. The PC register holds the next instruction's address. */
  execute(op, more) {
    switch (op >> 9) {
      case 0b1110100:
        if (!(op & 0x40)) return this.multiple(op, more);
        return op & 0x120 ? this.pair(op, more) : this.tableOrExclusive(op, more);
      case 0b1110101:
        return this.withShiftedRegister(op, more);
      case 0b1111000:
      case 0b1111010:
        return more & 0x8000 ? this.branch(op, more) : this.withConstant(op, more);
      case 0b1111001:
      case 0b1111011:
        return more & 0x8000 ? this.branch(op, more) : this.withPlainConstant(op, more);
      case 0b1111100:
        return this.single(op, more);
      case 0b1111101:
        return op & 0x100 ? this.multiplyOrDivide(op, more) : this.withRegisters(op, more);
      default:
        return NOT_HERE;
    }
  }

  inRam(address) {
    return address >= RAM && address < this.ramEnd;
  }

  transfer(access, address, target) {
    const { r } = this;
    if (address & ALIGNMENT_MASKS[access]) return NOT_HERE;
    const inRam = this.inRam(address);
    if (access < LDRSB) {
      if (!inRam) return NOT_HERE;
      const at = address & IN_RAM;
      if (access === STR) this.ram32[at >> 2] = r[target];
      else if (access === STRB) this.ram8[at] = r[target];
      else this.ram16[at >> 1] = r[target];
      return STORE_CYCLES;
    }
    if (!inRam && address >> 24 !== FLASH >> 24) {
      if (address !== SIO || access !== LDR) return NOT_HERE;
      r[target] = 0; // the core's number
      return LOAD_CYCLES;
    }
    const at = address & (inRam ? IN_RAM : IN_FLASH);
    let value = 0;
    if (access === LDR) value = (inRam ? this.ram32 : this.flash32)[at >> 2];
    else if (access === LDRB || access === LDRSB) value = (inRam ? this.ram8 : this.flash8)[at];
    else value = (inRam ? this.ram16 : this.flash16)[at >> 1];
    if (access === LDRSB) value = (value << 24) >> 24;
    if (access === LDRSH) value = (value << 16) >> 16;
    if (target === PC && (access !== LDR || value < 0)) return NOT_HERE; // a hint, or an exception's end
    r[target] = target === PC ? value & ~1 : value;
    return LOAD_CYCLES + (target === PC ? JUMP_CYCLES : 0) + (inRam ? 0 : this.cache.read(address));
  }

  single(op, more) {
    const { r } = this, base = op & 15, target = more >> 12;
    const access = ACCESSES[((op >> 5) & 8) | ((op >> 4) & 7)];
    if (access < 0) return NOT_HERE;
    if (base === PC) {
      return this.transfer(access, (r[PC] & ~3) + (op & 0x80 ? more & 0xfff : -(more & 0xfff) | 0), target);
    }
    if (op & 0x80) return this.transfer(access, (r[base] + (more & 0xfff)) | 0, target);
    if (!(more & 0x800)) return this.transfer(access, (r[base] + (r[more & 15] << ((more >> 4) & 3))) | 0, target);
    const moved = (more & 0x200 ? r[base] + (more & 255) : r[base] - (more & 255)) | 0;
    const cycles = this.transfer(access, more & 0x400 ? moved : r[base], target);
    if (cycles && more & 0x100) r[base] = moved;
    return cycles;
  }

  /** LDRD and STRD. */
  pair(op, more) {
    const { r, ram32 } = this, base = op & 15, offset = (more & 255) << 2;
    const moved = (op & 0x80 ? r[base] + offset : r[base] - offset) | 0;
    const address = op & 0x100 ? moved : r[base];
    if (base === PC || address & 3) return NOT_HERE;
    const first = more >> 12, second = (more >> 8) & 15;
    let cycles = 2;
    if (op & 0x10) {
      cycles = this.transfer(LDR, address, first);
      if (!cycles) return NOT_HERE;
      cycles += this.transfer(LDR, address + 4, second) - 1;
    } else {
      if (!this.inRam(address)) return NOT_HERE;
      ram32[(address & IN_RAM) >> 2] = r[first];
      ram32[((address & IN_RAM) >> 2) + 1] = r[second];
    }
    if (op & 0x20) r[base] = moved;
    return cycles;
  }

  /** LDM and STM, upwards or downwards, which PUSH and POP are too. */
  multiple(op, list) {
    const { r, ram32 } = this, base = op & 15, count = bitsIn(list);
    const moved = (r[base] + (op & 0x100 ? -4 : 4) * count) | 0, lowest = op & 0x100 ? moved : r[base];
    if (lowest & 3 || !this.inRam(lowest)) return NOT_HERE;
    let word = (lowest & IN_RAM) >> 2;
    const jumps = list >> PC;
    if (jumps && ram32[word + count - 1] < 0) return NOT_HERE; // an exception's end
    for (; list; list &= list - 1, word++) {
      const register = 31 - Math.clz32(list & -list);
      if (op & 0x10) r[register] = ram32[word];
      else ram32[word] = r[register];
    }
    if (op & 0x20) r[base] = moved;
    r[PC] &= ~1;
    return 1 + count + jumps * JUMP_CYCLES;
  }

  /** With one core an exclusive store never fails. It does raise an event, which ends a WFE. */
  tableOrExclusive(op, more) {
    const { r } = this, base = r[op & 15], kind = (more >> 4) & 15;
    if (!(op & 0x80)) return NOT_HERE;
    if (kind < 2) { // TBB or TBH, with r0 borrowed
      const kept = r[0], cycles = this.transfer(kind ? LDRH : LDRB, (base + (r[more & 15] << kind)) | 0, 0);
      if (cycles) r[PC] += 2 * r[0];
      r[0] = kept;
      return cycles && cycles + JUMP_CYCLES;
    }
    const loading = (op >> 4) & 1;
    const cycles = this.transfer(ACCESSES[((kind & 3) << 1) | loading], base, more >> 12);
    if (cycles && kind & 4 && !loading) {
      r[more & 15] = 0;
      this.slow.eventRegistered = true;
    }
    return cycles;
  }

  branch(op, more) {
    const { r, flags } = this, sign = (op << 21) >> 31;
    if (more & 0x4000) return NOT_HERE; // a call of over 4 MB
    if (more & 0x1000) {
      const high = ((~((more >> 13) ^ sign) & 1) << 23) | ((~((more >> 11) ^ sign) & 1) << 22);
      r[PC] += (sign << 24) | high | ((op & 0x3ff) << 12) | ((more & 0x7ff) << 1);
      return JUMP_CYCLES;
    }
    const condition = (op >> 6) & 15;
    if (condition >= 14) return op === 0xf3bf || (op === 0xf3af && more === 0x8000) ? 1 : NOT_HERE; // barriers, NOP
    if (!holds(condition, flags)) return 1;
    r[PC] += (sign << 20) | ((more & 0x800) << 8) | ((more & 0x2000) << 5) | ((op & 63) << 12) | ((more & 0x7ff) << 1);
    return JUMP_CYCLES;
  }

  withConstant(op, more) {
    const form = ((op >> 7) & 8) | ((more >> 12) & 7), byte = more & 255;
    if (form < 4) {
      const pattern = form === 0 ? 1 : form === 1 ? 0x10001 : form === 2 ? 0x1000100 : 0x1010101;
      return this.calculate(op, more, Math.imul(byte, pattern), this.flags[CARRY]);
    }
    const value = rotated(byte | 0x80, (form << 1) | (byte >> 7));
    return this.calculate(op, more, value, value >>> 31);
  }

  withShiftedRegister(op, more) {
    const value = this.r[more & 15], kind = (more >> 4) & 3, by = ((more >> 10) & 28) | ((more >> 6) & 3);
    if (!by) return kind === LSL ? this.calculate(op, more, value, this.flags[CARRY]) : NOT_HERE;
    if (kind === LSL) return this.calculate(op, more, value << by, (value >>> (32 - by)) & 1);
    const shifted = kind === LSR ? (value >>> by) | 0 : kind === ASR ? value >> by : rotated(value, by);
    return this.calculate(op, more, shifted, (value >>> (by - 1)) & 1);
  }

  /** The PC stands for nothing here: as a source it makes a move, and as a target a comparison. */
  calculate(op, more, right, carry) {
    const { r, flags } = this, operation = (op >> 5) & 15, target = (more >> 8) & 15;
    let left = (op & 15) === PC ? 0 : r[op & 15], result = 0, overflow = flags[OVERFLOW];
    switch (operation) {
      case AND: result = left & right; break;
      case BIC: result = left & ~right; break;
      case ORR: result = left | right; break;
      case ORN: result = left | ~right; break;
      case EOR: result = left ^ right; break;
      case ADD: case ADC: case SBC: case SUB: case RSB:
        if (operation === RSB) left = ~left;
        else if (operation >= SBC) right = ~right;
        result = (left + right + (operation === ADD ? 0 : operation >= SUB ? 1 : flags[CARRY])) | 0;
        carry = ((left & right) | ((left ^ right) & ~result)) >>> 31;
        overflow = (left ^ result) & (right ^ result);
        break;
      default:
        return NOT_HERE;
    }
    if (target !== PC) r[target] = result;
    if (op & 0x10) {
      flags[SIGN] = flags[ZERO] = result;
      flags[CARRY] = carry;
      flags[OVERFLOW] = overflow;
    }
    return 1;
  }

  withPlainConstant(op, more) {
    const { r } = this, source = op & 15, target = (more >> 8) & 15;
    const constant = ((op & 0x400) << 1) | ((more >> 4) & 0x700) | (more & 255);
    const lowest = ((more >> 10) & 28) | ((more >> 6) & 3), last = more & 31;
    const value = source === PC ? r[PC] & ~3 : r[source];
    switch ((op >> 4) & 31) {
      case 0b00000: r[target] = value + constant; break; // ADDW
      case 0b01010: r[target] = value - constant; break; // SUBW
      case 0b00100: r[target] = (source << 12) | constant; break; // MOVW
      case 0b01100: r[target] = (source << 28) | (constant << 16) | (r[target] & 0xffff); break; // MOVT
      case 0b10100: r[target] = (value << (31 - lowest - last)) >> (31 - last); break; // SBFX
      case 0b11100: r[target] = (value << (31 - lowest - last)) >>> (31 - last); break; // UBFX
      case 0b10110: { // BFI or BFC
        const field = (-1 >>> (31 - last)) & (-1 << lowest);
        r[target] = (r[target] & ~field) | (source === PC ? 0 : (value << lowest) & field);
        break;
      }
      default:
        return NOT_HERE;
    }
    return 1;
  }

  withRegisters(op, more) {
    const { r, flags } = this, target = (more >> 8) & 15, left = r[op & 15], right = r[more & 15];
    const kind = (op >> 4) & 15;
    if (kind < 6 && !(more & 0xf0)) { // LSL, LSR or ASR
      const by = right & 255, direction = kind >> 1;
      if (direction === ASR) r[target] = left >> Math.min(by, 31);
      else r[target] = by > 31 ? 0 : direction === LSL ? left << by : left >>> by;
      if (!(kind & 1)) return 1;
      flags[SIGN] = flags[ZERO] = r[target];
      if (by > 32) flags[CARRY] = direction === ASR ? left >>> 31 : 0;
      else if (by) flags[CARRY] = (left >>> (direction === LSL ? 32 - by : by - 1)) & 1;
    } else if (!(kind & 10) && more & 0x80) { // the extensions of a byte or a half, which may add
      const unused = kind & 4 ? 24 : 16, value = rotated(right, (more & 0x30) >> 1) << unused;
      r[target] = ((op & 15) === PC ? 0 : left) + (kind & 1 ? value >>> unused : value >> unused);
    } else if (kind === 11 && (more & 0xf0) === 0x80) {
      r[target] = Math.clz32(right);
    } else {
      return NOT_HERE;
    }
    return 1;
  }

  multiplyOrDivide(op, more) {
    const { r } = this, target = (more >> 8) & 15, left = r[op & 15], right = r[more & 15];
    const kind = (op & 0xf0) | ((more >> 4) & 15), added = more >> 12;
    if (kind < 2) { // MUL, MLA or MLS
      r[target] = (added === PC ? 0 : r[added]) + Math.imul(left, kind ? -right | 0 : right);
      return added === PC ? 1 : 2;
    }
    if (kind !== 0x9f && kind !== 0xbf) return NOT_HERE;
    r[target] = !right ? 0 : kind === 0x9f ? left / right : (left >>> 0) / (right >>> 0); // SDIV or UDIV
    return 4 + ((35 - Math.clz32(Math.abs(r[target]))) >> 2); // four bits of the quotient a cycle
  }
}
