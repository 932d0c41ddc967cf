/** What every view of a file is made of. */

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";

import { type Document, fromDocument } from "../document.svelte";
import { redo, undo } from "../documents.svelte";
import { history } from "../history.svelte";
import { baseName } from "../listing";
import { highlighting, languageOf } from "./languages";
import { revealed } from "./reveal";
import { theme } from "./theme";
import { wrapping } from "./wrapping";

export const readOnly = EditorState.readOnly.of(true);

/** `label` names the text to screen readers. */
export function viewing(path: string, label = path): Extension {
  return [
    theme,
    highlighting,
    languageOf(path) ?? [],
    revealed,
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection(),
    bracketMatching(),
    search({ top: true }),
    wrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorState.allowMultipleSelections.of(true),
    // Mod+Enter plays and pauses.
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap.filter((it) => it.key !== "Mod-Enter"),
      ...searchKeymap,
    ]),
  ];
}

/** Makes a view the editor of a document. */
export function editing(document: Document): Extension {
  const attachment = ViewPlugin.define((view) => {
    document.view = view;
    return { destroy: () => document.view === view && (document.view = null) };
  });
  if (document.isReadOnly) return [attachment, readOnly];
  return [
    attachment,
    indentUnit.of("    "),
    indentOnInput(),
    closeBrackets(),
    dropCursor(),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      { win: "Ctrl-y", linux: "Ctrl-y", run: () => Boolean(redo()) },
    ]),
    EditorView.updateListener.of(({ transactions }) => {
      for (const it of transactions) {
        if (!it.docChanged || it.annotation(fromDocument)) continue;
        const edit = {
          ...document.follow(it.changes, it.newDoc),
          selection: it.startState.selection,
        };
        if (it.isUserEvent("input.paste")) {
          history.record({
            label: `pasting in ${baseName(document.path)}`,
            edits: [edit],
            isTyped: true,
          });
        } else {
          history.recordTyping(edit);
        }
      }
    }),
    // The browser's own Edit menu.
    EditorView.domEventHandlers({
      beforeinput({ inputType }) {
        const travel = { historyUndo: undo, historyRedo: redo }[inputType];
        void travel?.();
        return travel !== undefined;
      },
    }),
  ];
}
