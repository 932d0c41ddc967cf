/** The one undo history: typing, visual edits and whole files, in the order they happened. */

import type { ChangeSet, EditorSelection } from "@codemirror/state";

import type { Document } from "./document.svelte";
import { baseName } from "./listing";

/** A change to one document, and the change that takes it back. */
export interface Edit {
  document: Document;
  forward: ChangeSet;
  backward: ChangeSet;
  /** Where the cursor was before, if it was typed. */
  selection?: EditorSelection;
}

export type Step = { label: string } & (
  | { edits: Edit[]; isTyped?: boolean; typedAt?: number }
  | { undo: () => Promise<void>; redo: () => Promise<void> }
);

const MOST_STEPS = 1000;

/** Keystrokes that touch each other and follow within this time are one step. */
const BURST_MS = 700;

class History {
  done = $state.raw<Step[]>([]);
  undone = $state.raw<Step[]>([]);

  record(step: Step): void {
    this.done = [...this.done.slice(1 - MOST_STEPS), step];
    this.undone = [];
  }

  recordTyping(edit: Edit): void {
    const [last, typedAt] = [this.done.at(-1), performance.now()];
    const isRecent = last && "edits" in last && typedAt - (last.typedAt ?? -Infinity) < BURST_MS;
    const earlier = isRecent && this.undone.length === 0 ? last.edits[0] : undefined;
    if (earlier?.document === edit.document && touches(earlier.forward, edit.forward)) {
      const forward = earlier.forward.compose(edit.forward);
      edit = { ...earlier, forward, backward: edit.backward.compose(earlier.backward) };
      this.done = this.done.slice(0, -1);
    }
    this.record({
      label: `typing in ${baseName(edit.document.path)}`,
      edits: [edit],
      isTyped: true,
      typedAt,
    });
  }

  /** Takes one step back or forward, if there is one. A step that fails is dropped. */
  async travel(way: "undo" | "redo"): Promise<Step | undefined> {
    const [from, to] =
      way === "undo" ? (["done", "undone"] as const) : (["undone", "done"] as const);
    const step = this[from].at(-1);
    if (!step) return undefined;
    this[from] = this[from].slice(0, -1);
    if ("edits" in step) {
      for (const { document, forward, backward, selection } of step.edits) {
        const changes = way === "undo" ? backward : forward;
        document.change(changes, { selection: (way === "undo" && selection) || endOf(changes) });
      }
    } else {
      await step[way]();
    }
    this[to] = [...this[to], step];
    return step;
  }

  clear(): void {
    [this.done, this.undone] = [[], []];
  }
}

function touches(earlier: ChangeSet, later: ChangeSet): boolean {
  let found = false;
  earlier.iterChangedRanges((_from, _to, from, to) => (found ||= !!later.touchesRange(from, to)));
  return found;
}

function endOf(changes: ChangeSet): { anchor: number } {
  let anchor = 0;
  changes.iterChangedRanges((_fromA, _toA, _fromB, to) => (anchor = to));
  return { anchor };
}

export const history = new History();
