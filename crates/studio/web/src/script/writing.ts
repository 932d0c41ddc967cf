/** What makes an editor a writer's: the type, the menus of names and instructions, and the line that is playing. */

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  startCompletion,
} from "@codemirror/autocomplete";
import { LSPPlugin } from "@codemirror/lsp-client";
import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

import { Refusal } from "../shell/connection.svelte";
import { ask } from "../write/language/server.svelte";

const look = EditorView.theme({
  "&": { fontSize: "14px" },
  ".cm-scroller": { fontFamily: "var(--sans)", lineHeight: "26px" },
  ".cm-content": { maxWidth: "760px", padding: "16px 0 120px" },
  ".cm-line": { wordSpacing: "1px" },
  ".code-keyword": { fontSize: "12.5px" },
  ".script-beat": { fontSize: "16px" },
  ".cm-playing": { background: "var(--good-tint)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "296px", font: "13px var(--sans)" },
  ".cm-tooltip.cm-completionInfo": { maxWidth: "260px", padding: "8px 10px" },
});

/** The number of the line, or null. */
export const setPlaying = StateEffect.define<number | null>();

const playing = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const line = effects.findLast((it) => it.is(setPlaying))?.value;
    if (line === undefined) return marks.map(changes);
    if (line === null || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-playing" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Words that end in a space have more to come. Others finish their instruction. */
const apply: Completion["apply"] = (view, { label }, from, to) => {
  const goesOn = label.endsWith(" ");
  const closes = !goesOn && view.state.sliceDoc(to, to + 1) === "]";
  view.dispatch(
    insertCompletionText(view.state, closes ? `${label}]` : label, from, to + Number(closes)),
  );
  if (goesOn && !label.endsWith(": ")) startCompletion(view);
};

async function complete({
  view,
  pos,
  state,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const plugin = view && LSPPlugin.get(view);
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  if (!plugin || (!explicit && !before.trim())) return null;
  const place = { textDocument: { uri: plugin.uri }, position: plugin.toPosition(pos) };
  const found = await ask<lsp.CompletionList>("completion", place).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  const edit = found?.items[0]?.textEdit;
  if (!edit || !("range" in edit)) return null;
  const options = found.items.map(({ label, documentation }) => ({
    label,
    info: typeof documentation === "object" ? documentation.value : documentation,
    apply,
  }));
  return { from: plugin.fromPosition(edit.range.start, state.doc), options, filter: false };
}

export const writing: Extension = [
  Prec.high(look),
  playing,
  autocompletion({ override: [complete], icons: false }),
  EditorView.contentAttributes.of({ spellcheck: "true" }),
];

/** Starts a line below the cursor's. In the text, `|` is where the cursor goes. */
export function insert(view: EditorView, template: string): void {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const [isBlank, isBeat] = [!line.text.trim(), template.startsWith("==")];
  const margin = isBeat ? "" : /^\s*/.exec(line.text)![0];
  const gap = "\n".repeat(Number(!isBlank) + Number(isBeat));
  const text = gap + margin + template.replaceAll("\n", `\n${margin}`);
  const from = isBlank ? line.from : line.to;
  view.dispatch({
    changes: { from, to: line.to, insert: text.replace("|", "") },
    selection: { anchor: from + text.indexOf("|") },
    scrollIntoView: true,
  });
  view.focus();
  if (!/^(?:==|\*)/.test(template)) startCompletion(view);
}

/** Adds an instruction to the cursor's line, and opens the menu in it. */
export function append(view: EditorView, start: string): void {
  const { text, to } = view.state.doc.lineAt(view.state.selection.main.head);
  const added = `${/\S$/.test(text) ? " " : ""}[${start}]`;
  view.dispatch({
    changes: { from: to, insert: added },
    selection: { anchor: to + added.length - 1 },
  });
  view.focus();
  startCompletion(view);
}
