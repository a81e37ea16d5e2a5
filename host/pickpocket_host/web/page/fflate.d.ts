// As much as the page uses of fflate, which the builder puts beside it. It defines one global.

declare const fflate: {
  zipSync(members: Record<string, Uint8Array>): Uint8Array<ArrayBuffer>;
  Inflate: new (onPiece: (piece: Uint8Array) => void) => { push(packed: Uint8Array): void };
};
