// Winding the whole emulator back, so that the host can look inside without leaving a trace.

/** Remember all that `root` leads to, but for the objects in `skipped`. Returns the way back. */
export function checkpoint(root, skipped) {
  const seen = new Set(skipped), undo = [], pending = [root];
  while (pending.length) {
    let object = pending.pop();
    if (ArrayBuffer.isView(object)) object = object.buffer;
    if (typeof object !== 'object' || object === null || seen.has(object)) continue;
    seen.add(object);
    if (object instanceof ArrayBuffer) {
      const bytes = new Uint8Array(object), copy = bytes.slice();
      undo.push(() => bytes.set(copy));
    } else if (object instanceof Map) {
      const copy = [...object];
      undo.push(() => {
        object.clear();
        for (const [key, value] of copy) object.set(key, value);
      });
    } else {
      const copy = { ...object }, { length } = object;
      pending.push(...Object.values(copy));
      undo.push(() => {
        if (Array.isArray(object)) object.length = length;
        Object.assign(object, copy);
      });
    }
  }
  return () => undo.forEach((step) => step());
}
