// The pipes to the host; ../process.py is their other end.
//
// A message either way is a line of JSON, followed by `size` bytes of data. Those from here carry
// `events`, all that the board's chips have yet to hear, each starting with its kind and its time
// in microseconds. The bytes of the `spi` events come first in the data.

import fs from 'node:fs';

const STDIN = 0, STDOUT = 1;

export class Host {
  constructor() {
    this.clock = null;
    this.unread = Buffer.alloc(0);
    this.events = [];
    this.data = [];
  }

  tell(kind, ...values) {
    this.events.push([kind, this.clock.micros, ...values]);
  }

  /** SPI bytes, which take `time` nanoseconds from now. */
  send(wires, mode, bytes, time) {
    const ends = this.clock.micros + time / 1000;
    this.tell('spi', wires, mode, bytes.length, ends);
    this.data.push(bytes);
  }

  ask(question, ...values) {
    this.post({ question, values, us: this.clock.micros });
    return this.receive().answer;
  }

  post(message, extra = Buffer.alloc(0)) {
    const data = Buffer.concat([...this.data.splice(0), extra]);
    const line = JSON.stringify({ ...message, events: this.events.splice(0), size: data.length });
    const whole = Buffer.concat([Buffer.from(`${line}\n`), data]);
    for (let done = 0; done < whole.length; ) done += fs.writeSync(STDOUT, whole, done);
  }

  receive() {
    while (!this.unread.includes('\n')) this.readMore();
    const message = JSON.parse(this.take(this.unread.indexOf('\n') + 1));
    while (this.unread.length < message.size) this.readMore();
    return { ...message, data: this.take(message.size) };
  }

  take(count) {
    const taken = this.unread.subarray(0, count);
    this.unread = this.unread.subarray(count);
    return taken;
  }

  readMore() {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const count = fs.readSync(STDIN, chunk);
    if (!count) process.exit(); // the host has gone
    this.unread = Buffer.concat([this.unread, chunk.subarray(0, count)]);
  }
}
