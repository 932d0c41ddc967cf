import { diff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

const LIMITS = { scanLimit: 2000, timeout: 50 };

/** The changes from one text to another. They leave alone what is the same, and cursors in it. */
export function differences(before: string, after: string): ChangeSet {
  const changes = diff(before, after, LIMITS).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
