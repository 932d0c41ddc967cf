// What a hover evaluates while debugging. Nothing here needs VS Code.

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu;

/** The column after the parenthesis that closes the one at `open`. */
function closing(line: string, open: number): number | undefined {
  let depth = 0;
  for (const token of line.slice(open).matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|[()]/g)) {
    if (token[0] === "(") depth++;
    if (token[0] === ")" && --depth === 0) return open + token.index + 1;
  }
  return undefined;
}

/** The columns of a name with all that leads up to it, or of the pattern whose type it is. */
export function evaluatable(line: string, column: number): [number, number] | undefined {
  const name = [...line.matchAll(NAME)].find(
    (it) => it.index <= column && column < it.index + it[0].length,
  );
  if (name === undefined) return undefined;
  const [start, end] = [name.index, name.index + name[0].length];
  // A call's parenthesis follows a name directly, and a pattern's does not.
  const opening = /(?<![\p{L}\p{N}_$])!?\($/u.exec(line.slice(0, start));
  if (
    opening &&
    /(^|\.)\p{Lu}[^.]*$/u.test(name[0]) &&
    /^(\)|\s+[\p{L}_])/u.test(line.slice(end))
  ) {
    const close = closing(line, start - 1);
    if (close !== undefined) return [opening.index, close];
  }
  const dot = line.indexOf(".", column);
  return [start, dot < 0 ? end : Math.min(dot, end)];
}
