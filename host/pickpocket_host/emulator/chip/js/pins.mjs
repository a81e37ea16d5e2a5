// The GPIO pins. What is wired to them lives in the host, which is told of outputs and asked
// about inputs.

const GPIO_IN = 0x004;
const PINS = 30; // an RP2350 has more, but not in a Pico 2
const FUNCTION_PWM = 4;

export class Pins {
  /** The host hears of each change to a pin in `told`. `beforeChange` may object to one. */
  constructor(chip, host, told, beforeChange) {
    const { mcu } = chip;
    this.mcu = mcu;
    this.host = host;
    this.contacts = null;
    this.answers = new Map(); // GPIO_IN for each state of the outputs, until something else moves
    this.scanning = ~told.reduce((mask, pin) => mask | (1 << pin), 0);
    for (const number of told) {
      const pin = mcu.gpio[number];
      pin.addListener(() => {
        if (pin.functionSelect === FUNCTION_PWM) return;
        beforeChange(number);
        host.tell('pin', number, pin.outputEnable ? Number(pin.outputValue) : null);
      });
    }
    const read = mcu.sio.readUint32.bind(mcu.sio);
    mcu.sio.readUint32 = (offset, core) => (offset === GPIO_IN ? this.levels() : read(offset, core));
    for (const bank of chip.processor.pinBanks) {
      const write = bank.writeUint32.bind(bank);
      bank.writeUint32 = (offset, value) => {
        this.answers.clear();
        write(offset, value);
      };
    }
  }

  /** `contacts` is any value that differs when the closed keys do. */
  setContacts(contacts) {
    if (contacts !== this.contacts) this.answers.clear();
    this.contacts = contacts;
  }

  levels() {
    const { sio } = this.mcu;
    const driven = sio.gpioOutputEnable & this.scanning;
    const high = driven & sio.gpioValue;
    const outputs = high ? `${driven} ${high}` : driven;
    if (!this.answers.has(outputs)) {
      const gpio = this.mcu.gpio.slice(0, PINS);
      const drives = gpio.map((pin) => (pin.outputEnable ? Number(pin.outputValue) : null));
      const pulledUp = gpio.map((pin) => pin.pullupEnabled && !pin.pulldownEnabled);
      this.answers.set(outputs, this.host.ask('levels', drives, pulledUp));
    }
    return this.answers.get(outputs);
  }

  /** The pin of a bus's signal: the one with that function, whose number passes `isSignal`. */
  find(functionNumber, isSignal) {
    return this.mcu.gpio.findIndex((pin) => pin.functionSelect === functionNumber && isSignal(pin.index));
  }

  /** Each pin that gives PWM, with its hertz and its duty out of 65,535. */
  pulses() {
    const { gpio, pwm, clkSys } = this.mcu;
    return gpio
      .filter((pin) => pin.functionSelect === FUNCTION_PWM)
      .map(({ index }) => {
        const { cc, top, div, csr } = pwm.channels[(index >> 1) & 7];
        const level = csr & 1 ? (cc >>> (16 * (index & 1))) & 0xffff : 0;
        const hertz = (clkSys * 16) / (div || 1) / (top + 1);
        return [index, Math.round(hertz), Math.round(65535 * Math.min(1, level / (top + 1)))];
      });
  }
}
