/** Measures and wraps text, and remembers the answers from frame to frame. */

const MOST_REMEMBERED = 4000;

const widths = new Map<string, number>();
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export function font(size: number, weight = 400, style = ""): string {
  return `${style} ${weight} ${size}px Inter, system-ui, sans-serif`;
}

/** For when a font has arrived. */
export function forgetWidths(): void {
  widths.clear();
}

export function widthOf(text: string, font: string): number {
  const key = `${font}\n${text}`;
  let width = widths.get(key);
  if (width === undefined && ruler) {
    if (widths.size > MOST_REMEMBERED) widths.clear();
    ruler.font = font;
    widths.set(key, (width = ruler.measureText(text).width));
  }
  return width ?? 0;
}

/** Lines no wider than `width`. What does not fit in `most` of them gives way to an ellipsis. */
export function wrap(text: string, font: string, width: number, most: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(joined, font) <= width) lines[lines.length - 1] = joined;
    else lines.push(...split(word, font, width));
    if (lines.length > most) return [...lines.slice(0, most - 1), `${lines[most - 1]}…`];
  }
  return lines;
}

/** Some scripts have no spaces. */
function split(word: string, font: string, width: number): string[] {
  if (widthOf(word, font) <= width) return [word];
  const pieces = [""];
  for (const letter of word) {
    if (widthOf(pieces.at(-1) + letter, font) > width) pieces.push(letter);
    else pieces[pieces.length - 1] += letter;
  }
  return pieces;
}
