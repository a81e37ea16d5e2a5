// As much as the page uses of MicroPython's own module, which the builder puts beside it.

export interface MicroPython {
  FS: {
    mkdir(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: Uint8Array): void;
  };
  runPython(code: string): void;
  globals: { get(name: string): (request: string) => string };
}

export function loadMicroPython(options: {
  url: string;
  heapsize: number;
  pystack: number;
}): Promise<MicroPython>;
