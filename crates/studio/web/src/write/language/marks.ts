/** What the language server draws into an editor: underlined problems, and exact colours. */

import { setDiagnostics } from "@codemirror/lint";
import { RangeSetBuilder, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { Refusal } from "../../shell/connection.svelte";
import { reporting } from "../../shell/toasts.svelte";
import { offsetOf, rangeOf } from "../editor/reveal";
import { type Fix, fixesIn } from "./actions";
import { ask, languageClient } from "./server.svelte";
import { fromRange } from "./workspace";

/** With more problems than this, fixes are looked for only when the author asks. */
const MOST_TO_FIX = 20;

/** For each of the server's types of token. Comments and literals are right already. */
const COLORS: Record<string, Decoration> = Object.fromEntries(
  Object.entries({
    keyword: ["keyword"],
    variable: ["variable", "parameter", "property"],
    constant: ["enumMember"],
    call: ["function", "method", "event"],
    type: ["struct", "enum", "class", "namespace"],
  }).flatMap(([color, types]) =>
    types.map((type) => [type, Decoration.mark({ class: `code-exact code-${color}` })]),
  ),
);

const setColors = StateEffect.define<DecorationSet>();

export const exactColors = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (colors, { effects, changes }) =>
    effects.find((it) => it.is(setColors))?.value ?? colors.map(changes),
  provide: (field) => EditorView.outerDecorations.from(field),
});

export function isError(diagnostic: lsp.Diagnostic): boolean {
  return diagnostic.severity === 1;
}

export function messageOf({ message }: lsp.Diagnostic): string {
  return typeof message === "string" ? message : (message as lsp.MarkupContent).value;
}

export function underline(view: EditorView, problems: lsp.Diagnostic[], fixes: Fix[] = []): void {
  const key = (it?: lsp.Diagnostic) => JSON.stringify([it?.range, it?.message]);
  const marks = problems.map((problem) => ({
    ...rangeOf(view.state.doc, fromRange(problem.range)),
    severity: isError(problem) ? ("error" as const) : ("warning" as const),
    message: messageOf(problem),
    actions: fixes
      .filter((fix) => key(fix.problem) === key(problem))
      .map((fix) => ({ name: fix.title, apply: () => void reporting(fix.apply()) })),
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}

/** The slower part, for a pause in the typing. */
export async function refine(
  uri: string,
  view: EditorView,
  problems: lsp.Diagnostic[],
): Promise<void> {
  const text = view.state.doc;
  const isCurrent = () => view.state.doc === text && view.dom.isConnected;
  try {
    const tokens = await ask<lsp.SemanticTokens>("semanticTokens/full", { textDocument: { uri } });
    if (!tokens || !isCurrent()) return;
    view.dispatch({ effects: setColors.of(decode(text, tokens.data)) });
    if (problems.length === 0 || problems.length > MOST_TO_FIX || view.state.readOnly) return;
    const fixes = await fixesIn(uri, text, 0, text.length);
    if (fixes.length > 0 && isCurrent()) underline(view, problems, fixes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

function decode(text: Text, data: number[]): DecorationSet {
  const types = languageClient()?.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
  const builder = new RangeSetBuilder<Decoration>();
  let [line, column] = [1, 0];
  for (let at = 0; at < data.length; at += 5) {
    const [down = 0, across = 0, length = 0, type = 0] = data.slice(at, at + 4);
    [line, column] = [line + down, down === 0 ? column + across : across];
    const [from, to] = [offsetOf(text, line, column), offsetOf(text, line, column + length)];
    const color = COLORS[types?.[type] ?? ""];
    if (color && from < to) builder.add(from, to, color);
  }
  return builder.finish();
}
