/** Pieces of source on the clipboard. */

/** For a browser that keeps its clipboard to itself. */
let lastCopied = "";

export async function writePiece(text: string): Promise<void> {
  lastCopied = text;
  await navigator.clipboard.writeText(text).catch(() => {});
}

export function readPiece(): Promise<string> {
  return navigator.clipboard.readText().catch(() => lastCopied);
}

export function wasCopiedAsPiece(text: string): boolean {
  return text === lastCopied;
}
