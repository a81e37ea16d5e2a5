// node main.mjs FOLDER CHIP: an RP2040 or an RP2350 that obeys the host. FOLDER holds the emulators.

import path from 'node:path';
import { pathToFileURL } from 'node:url';

import { checkpoint } from './checkpoint.mjs';
import { Chip } from './chip.mjs';
import { Flash } from './flash.mjs';
import { Host } from './host.mjs';
import { I2cBus } from './i2c.mjs';
import { Fault } from './memory.mjs';
import { Pins } from './pins.mjs';
import { Profiler } from './profiler.mjs';
import { Rp2040 } from './rp2040.mjs';
import { Rp2350 } from './rp2350.mjs';
import { SpiBus } from './spi.mjs';
import { Serial } from './usb.mjs';

const [folder, chipName] = process.argv.slice(2);
const Processor = { RP2040: Rp2040, RP2350: Rp2350 }[chipName];
const load = ({ PACKAGE }) => import(pathToFileURL(path.join(folder, 'node_modules', PACKAGE, 'dist/esm/index.js')));
const library = await load(Processor);
const { USBCDC } = await load(Rp2040); // the computer's end of the cable, for either chip
const host = new Host();
let board = null;
let windBack = null;

// Each returns its reply, and perhaps some data.
const commands = {
  /** `told` are the panel's pins, of which `steady` must not change while a byte is on its way. */
  power_on({ told, steady, symbols, data }) {
    const chip = new Chip(Processor, library, folder, data);
    host.clock = chip.clock;
    const pins = new Pins(chip, host, told, (pin) => {
      if (steady.includes(pin) && board.spi.some((bus) => bus.busy)) {
        throw new Fault(`pin ${pin} changed while SPI was still sending`);
      }
    });
    board = {
      chip,
      pins,
      flash: new Flash(chip),
      serial: new Serial(USBCDC, chip),
      spi: [0, 1].map((number) => new SpiBus(chip, pins, host, number)),
      i2c: [0, 1].map((number) => new I2cBus(chip, pins, host, number)),
    };
    if (symbols) chip.profiler = new Profiler(chip, symbols);
    chip.processor.start();
    return [{}];
  },

  /** The data goes to the USB serial port, and comes from it. */
  run({ until_us: until, until_idle: untilIdle, contacts, data }) {
    const { chip, pins, serial } = board;
    pins.setContacts(contacts);
    serial.write(data);
    const idle = chip.run(until * 1000, untilIdle);
    return [{ us: chip.clock.micros, idle, reset: chip.wasReset, pulses: pins.pulses() }, serial.read()];
  },

  /** Totals since power-on; but the stack's depths and the profile are since the last time. */
  counters({ span }) {
    const { chip, flash } = board;
    const counters = {
      asleep_us: chip.asleep / 1000,
      interrupts_us: chip.inInterrupts / 1000,
      erases: flash.erases,
      pages: flash.pages,
      thread_stack: chip.deepestThread,
      interrupt_stack: chip.deepestInterrupt,
      profile: chip.profiler?.take(span) ?? null,
    };
    chip.deepestThread = chip.deepestInterrupt = 0;
    return [counters];
  },

  flash: () => [{}, board.flash.contents()],

  /** The flash is too large to copy, so it keeps a journal of its writes instead. */
  mark() {
    const { chip, flash } = board, journal = [];
    const restore = checkpoint(board, [host, chip.mcu.flash.buffer, chip.profiler]);
    chip.profiler = null;
    flash.journal = journal;
    windBack = () => {
      for (const { offset, before } of journal.reverse()) chip.mcu.flash.set(before, offset);
      restore();
    };
    return [{}];
  },

  wind_back() {
    windBack();
    return [{}];
  },
};

for (;;) {
  const message = host.receive();
  try {
    host.post(...commands[message.command](message));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    host.post({ fault: error.message }, board.serial.read());
  }
}
