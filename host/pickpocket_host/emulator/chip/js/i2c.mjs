// An I2C bus, which takes its time and leaves the answers to the host.

const FUNCTION_I2C = 3;
const TX_EMPTY = 1 << 4;
const READING = 1; // the emulators' I2CMode

export class I2cBus {
  constructor(chip, pins, host, number) {
    const port = chip.mcu.i2c[number];
    this.next = null;
    this.device = null; // SDA, SCL and the address
    this.written = [];
    this.offered = [];
    this.taken = 0;

    const hertz = () => chip.mcu.clkSys / (port.sclHighPeriod + port.sclLowPeriod);
    const alarm = chip.clock.createAlarm(() => this.next());
    const after = (clocks, action) => {
      this.next = action;
      alarm.schedule((clocks * 1e9) / hertz());
    };
    const finish = () => {
      if (this.device) host.ask('i2c_done', this.device, this.written, this.taken, Math.round(hertz()));
      Object.assign(this, { device: null, written: [], taken: 0 });
    };

    port.onStart = () => {
      finish();
      after(1, () => port.completeStart());
    };
    port.onConnect = (address, mode) => after(9, () => {
      const onBus = (signal) => (pin) => (pin & 3) === 2 * number + signal;
      const device = [pins.find(FUNCTION_I2C, onBus(0)), pins.find(FUNCTION_I2C, onBus(1)), address];
      this.offered = host.ask('i2c_call', device, mode === READING);
      this.device = this.offered && device;
      port.completeConnect(Boolean(this.offered));
      if (!this.offered) port.setInterrupts(TX_EMPTY); // the emulators flush the queue, and do not say so
    });
    port.onWriteByte = (byte) => after(9, () => {
      this.written.push(byte);
      port.completeWrite(true);
    });
    port.onReadByte = () => after(9, () => port.completeRead(this.offered[this.taken++] ?? 0xff));
    port.onStop = () => after(1, () => {
      finish();
      port.completeStop();
    });
  }
}
