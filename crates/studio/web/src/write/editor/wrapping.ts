/** A line that is too long goes on below, indented further than it began. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const HANG = 4;
const DEEPEST = 32;

function hanging({ state, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  const last = state.doc.lineAt(viewport.to).number;
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = state.doc.line(number);
    const margin = /^\s*/.exec(text)?.[0] ?? "";
    // Tab stops would move with the indentation.
    if (margin.includes("\t")) continue;
    const width = Math.min(margin.length + HANG, DEEPEST);
    const style = `padding-left: calc(8px + ${width}ch); text-indent: -${width}ch`;
    builder.add(from, from, Decoration.line({ attributes: { style } }));
  }
  return builder.finish();
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(hanging)];
