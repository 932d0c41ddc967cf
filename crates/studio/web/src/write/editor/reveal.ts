/** Shows a stretch of the text, and marks it until the author goes on. */

import { Prec, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Stretch } from "../tabs.svelte";

const mark = Decoration.mark({ class: "cm-revealed" });
const setMark = StateEffect.define<DecorationSet>();

export const revealed = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection }) {
    const effect = effects.find((it) => it.is(setMark));
    return effect ? effect.value : docChanged || selection ? Decoration.none : marks;
  },
  provide: (field) => Prec.lowest(EditorView.outerDecorations.from(field)),
});

/** Past the end of its line or of the text, it is at that end. Lines count from 1. */
export function offsetOf(text: Text, line: number, column: number): number {
  if (line > text.lines) return text.length;
  const { from, to } = text.line(Math.max(line, 1));
  return Math.min(from + column, to);
}

export function rangeOf(text: Text, stretch: Stretch): { from: number; to: number } {
  const from = offsetOf(text, stretch.line, stretch.column);
  return { from, to: offsetOf(text, stretch.end_line, stretch.end_column) };
}

export function stretchOf(text: Text, from: number, to: number): Stretch {
  const [first, last] = [text.lineAt(from), text.lineAt(to)];
  const [column, end_column] = [from - first.from, to - last.from];
  return { line: first.number, column, end_line: last.number, end_column };
}

export function reveal(view: EditorView, stretch: Stretch): void {
  const { from, to } = rangeOf(view.state.doc, stretch);
  const marks = Decoration.set(from < to ? mark.range(from, to) : []);
  const effects = [setMark.of(marks), EditorView.scrollIntoView(from, { y: "center" })];
  view.dispatch({ selection: { anchor: from }, effects });
}
