// The computer's end of the chip's USB serial port.

export class Serial {
  /** `USBCDC` is rp2040js's class. */
  constructor(USBCDC, chip) {
    this.port = new USBCDC(chip.mcu.usbCtrl);
    this.unsent = [];
    this.received = [];
    this.connected = false;
    this.port.onSerialData = (bytes) => this.received.push(...bytes);
    this.port.onDeviceConnected = () => {
      this.connected = true;
    };
    const read = chip.mcu.usbCtrl.onEndpointRead;
    chip.mcu.usbCtrl.onEndpointRead = (endpoint, size) => {
      this.fill();
      read(endpoint, size);
    };
  }

  write(bytes) {
    this.unsent = this.unsent.concat([...bytes]);
    this.fill();
    const { port } = this;
    if (port.pendingReadSize !== null && !port.txFIFO.empty) {
      const size = port.pendingReadSize;
      port.pendingReadSize = null;
      port.completeRead(size);
    }
  }

  fill() {
    const { txFIFO } = this.port;
    for (const byte of this.unsent.splice(0, txFIFO.size - txFIFO.itemCount)) txFIFO.push(byte);
  }

  read() {
    return Buffer.from(this.received.splice(0));
  }
}
