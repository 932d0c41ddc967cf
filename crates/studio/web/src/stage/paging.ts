import type { RowRange } from "../protocol";

/** What to ask for until a list knows its height. */
export const FIRST_ROWS: RowRange = { from: 0, to: 40 };

/** A row of a long list, if it is among those that the server has sent. */
export function rowAt<Row>(
  page: { from: number; rows: Row[] } | undefined,
  index: number,
): Row | undefined {
  return page?.rows[index - page.from];
}

/** A list with a key added, or removed if it was there. */
export function toggled(keys: string[], key: string): string[] {
  return keys.includes(key) ? keys.filter((it) => it !== key) : [...keys, key];
}
