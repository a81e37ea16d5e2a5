// An SPI bus, which takes its time and hands its bytes to the host.
//
// The emulators would move a DMA transfer a byte at a time, which is far too slow. Here one is taken
// whole, and it is a fault to touch its bytes while they are on their way.

import { Fault, RAM } from './memory.mjs';

const FUNCTION_SPI = 1;
const FIFO_DEPTH = 8;
const DMA_ENABLED = 1, DMA_SIZE = 3 << 2, DMA_INCREMENT_READ = 1 << 4;
const TIGHT_LOOP = 200; // nanoseconds

export class SpiBus {
  constructor(chip, pins, host, number) {
    const { mcu, clock } = chip;
    Object.assign(this, { chip, pins, host, number, port: mcu.spi[number] });
    this.register = chip.processor.spiData[number];
    this.dmaBusy = chip.processor.dmaBusy;
    this.wires = null; // SCK and MOSI
    this.burst = null;
    this.lastPoll = -Infinity;
    this.byteSent = clock.createAlarm(() => this.port.completeTransmit(0));
    this.burstRead = clock.createAlarm(() => this.finishReading());
    this.burstSent = clock.createAlarm(() => this.finishSending());
    this.port.onTransmit = (byte) => {
      this.byteSent.schedule(this.byteTime());
      this.deliver(Uint8Array.of(byte));
    };
    for (const channel of mcu.dma.channels) this.intercept(channel);
  }

  get busy() {
    return this.port.busy;
  }

  byteTime() {
    return 8e9 / this.port.clockFrequency;
  }

  deliver(bytes) {
    const onBus = (signal) => (pin) => (pin & 3) === signal && ((pin >> 3) & 1) === this.number;
    this.wires ??= [2, 3].map((signal) => this.pins.find(FUNCTION_SPI, onBus(signal)));
    this.host.send(this.wires, this.port.spiMode, bytes, bytes.length * this.byteTime());
  }

  intercept(channel) {
    const { register } = this;
    const start = channel.start.bind(channel), read = channel.readUint32.bind(channel);
    channel.start = () => {
      const ours = channel.writeAddr === register || channel.readAddr === register;
      if (!ours || !(channel.ctrl & DMA_ENABLED) || !channel.transCountReload) return start();
      channel.ctrl |= this.dmaBusy;
      channel.transCount = channel.transCountReload;
      channel.treqValue = -1; // so that the emulator moves nothing itself
      if (channel.writeAddr === register) this.startBurst(channel);
    };
    // A loop that does nothing but ask whether the transfer has ended need not be run.
    channel.readUint32 = (offset) => {
      if (this.burst && channel.ctrl & this.dmaBusy) {
        this.chip.spinning = this.chip.clock.nanos - this.lastPoll < TIGHT_LOOP;
        this.lastPoll = this.chip.clock.nanos;
      }
      return read(offset);
    };
  }

  startBurst(channel) {
    const { ctrl, readAddr, transCount: count } = channel;
    if (ctrl & DMA_SIZE || !(ctrl & DMA_INCREMENT_READ)) {
      throw new Fault('DMA to SPI is emulated only for runs of bytes');
    }
    if (this.busy) throw new Fault('DMA to SPI began while the bus was still sending');
    const { sram, flash } = this.chip.mcu;
    const offset = readAddr & 0xffffff;
    const source = (readAddr >= RAM ? sram : flash).subarray(offset, offset + count);
    this.burst = { channel, source, bytes: source.slice(), stale: this.port.rxFIFO.itemCount };
    this.port.busy = true;
    this.burstRead.schedule(Math.max(0, count - FIFO_DEPTH) * this.byteTime());
    this.burstSent.schedule(count * this.byteTime());
    this.deliver(this.burst.bytes);
  }

  /** The last byte has gone into the FIFO. A reader that found old bytes there ends early too. */
  finishReading() {
    const { channel, source, bytes, stale } = this.burst;
    if (Buffer.compare(source, bytes)) throw new Fault('a buffer changed while DMA was sending it');
    channel.readAddr += bytes.length;
    this.release(stale && this.reader());
    this.release(channel);
  }

  finishSending() {
    const reader = this.reader();
    this.release(reader);
    while (!reader && !this.port.rxFIFO.full) this.port.rxFIFO.push(0);
    this.port.busy = false;
    this.burst = null;
    this.port.doTX();
  }

  reader() {
    const { register } = this;
    return this.chip.mcu.dma.channels.find(({ readAddr, ctrl }) => readAddr === register && ctrl & this.dmaBusy);
  }

  release(channel) {
    if (!channel) return;
    channel.ctrl &= ~this.dmaBusy;
    channel.transCount = 0;
  }
}
