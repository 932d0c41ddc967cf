/** Where the author was in each document, for the next view of it. */

import type { EditorSelection, StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

import type { Document } from "../document.svelte";

interface Position {
  selection: EditorSelection;
  scrollTo: StateEffect<unknown>;
}

const positions = new WeakMap<Document, Position & { length: number }>();

export function notePosition(document: Document, view: EditorView): void {
  const { doc, selection } = view.state;
  positions.set(document, { length: doc.length, selection, scrollTo: view.scrollSnapshot() });
}

/** Nothing, if the text has changed too much for it to hold. */
export function lastPosition(document: Document): Position | undefined {
  const position = positions.get(document);
  return position?.length === document.text.length ? position : undefined;
}
