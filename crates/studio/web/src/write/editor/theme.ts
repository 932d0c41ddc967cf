/** The editor in the studio's colours, which follow the theme by themselves. */

import { EditorView } from "@codemirror/view";

const mix = (color: string, percent: number) =>
  `color-mix(in srgb, var(--${color}) ${percent}%, transparent)`;

const underline = (color: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(--${color}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const control = {
  height: "24px",
  margin: "0",
  padding: "0 8px",
  border: "1px solid var(--line-strong)",
  borderRadius: "var(--radius)",
  background: "var(--surface)",
  color: "var(--text)",
  font: "12px var(--sans)",
};

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "20px" },
  ".cm-content": { padding: "8px 0 40px" },
  ".cm-line": { padding: "0 12px 0 8px" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", padding: "0 6px", fontSize: "11px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: mix("text", 4) },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  ".cm-cursor, .cm-dropCursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground": { background: mix("text", 10) },
  "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: mix("accent", 22),
  },
  ".cm-selectionMatch": { background: mix("accent", 12) },
  "&.cm-focused .cm-matchingBracket": { background: mix("text", 14) },
  ".cm-searchMatch, .cm-revealed": { borderRadius: "2px", background: mix("warning", 14) },
  ".cm-searchMatch-selected, .cm-revealed": { boxShadow: "0 1px var(--warning)" },
  ".cm-placeholder": { color: "var(--muted)" },

  ".code-keyword": { color: "var(--plum)" },
  ".code-comment": { color: "var(--muted)" },
  ".code-string": { color: "var(--good)" },
  ".code-number, .code-constant": { color: "var(--warning)" },
  ".code-type": { color: "var(--teal)" },
  ".code-call": { color: "var(--accent)" },
  ".script-tag": { color: "var(--muted)", font: "11px var(--mono)" },
  ".script-beat, .script-choice": { color: "var(--accent)", fontWeight: "700" },
  ".script-speaker": { color: "var(--teal)", fontWeight: "600" },
  ".script-direction": { color: "var(--muted)", fontStyle: "italic" },
  ".code-exact [class^=code-]": { color: "inherit" },

  ".cm-lintRange-error": underline("danger"),
  ".cm-lintRange-warning": underline("warning"),
  ".cm-lintPoint-error:after": { borderBottomColor: "var(--danger)" },
  ".cm-diagnostic": { margin: "0", padding: "8px 10px", borderLeftWidth: "3px" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--danger)" },
  ".cm-diagnostic-warning": { borderLeftColor: "var(--warning)" },
  ".cm-diagnosticText": { display: "block" },
  ".cm-diagnosticAction": { ...control, margin: "6px 6px 0 0" },

  ".cm-tooltip": {
    border: "0",
    borderRadius: "8px",
    background: "var(--surface)",
    boxShadow: "var(--shadow)",
    font: "12.5px/1.45 var(--sans)",
  },
  ".cm-tooltip-hover": { maxWidth: "520px", maxHeight: "320px", overflow: "auto" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--line)" },
  ".cm-tooltip .cm-lsp-documentation, .cm-tooltip.cm-lsp-signature-tooltip": {
    padding: "6px 10px",
  },
  ".cm-tooltip.cm-lsp-signature-tooltip": { maxWidth: "520px", overflowY: "auto" },
  ".cm-tooltip.cm-lsp-signature-multiple": { paddingLeft: "32px" },
  ".cm-lsp-signature-tooltip .cm-lsp-signature-num": { top: "9px", left: "6px" },
  ".cm-lsp-signature-tooltip .cm-lsp-signature": { font: "12px/1.5 var(--mono)" },
  ".cm-lsp-signature-tooltip .cm-lsp-documentation": { padding: "0", fontSize: "12px" },
  ".cm-lsp-documentation [data-place*='#L']": { color: "var(--accent)", cursor: "pointer" },
  ".cm-tooltip .cm-lsp-documentation p": { margin: "6px 0" },
  ".cm-tooltip .cm-lsp-documentation pre": { margin: "6px 0", whiteSpace: "pre-wrap" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    maxWidth: "460px",
    maxHeight: "224px",
    padding: "4px",
    font: "12px var(--mono)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    padding: "0 8px",
    borderRadius: "4px",
    lineHeight: "24px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-tint)",
    color: "var(--text)",
  },
  ".cm-completionIcon": { display: "none" },
  ".cm-completionMatchedText": {
    color: "var(--accent)",
    fontWeight: "600",
    textDecoration: "none",
  },
  ".cm-completionDetail": { marginLeft: "12px", color: "var(--muted)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { padding: "0", whiteSpace: "normal" },

  ".cm-panels": { background: "var(--sunken)", color: "var(--text)", font: "12px var(--sans)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)", zIndex: "1" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)", zIndex: "1" },
  ".cm-panel.cm-search": { padding: "6px 28px 2px 8px" },
  ".cm-panel.cm-search label": {
    display: "inline-flex",
    alignItems: "center",
    gap: "2px",
    verticalAlign: "middle",
    fontSize: "12px",
  },
  ".cm-button, .cm-search label": { textTransform: "capitalize" },
  ".cm-panel.cm-search [name=close]": { top: "6px", right: "8px", fontSize: "16px" },
  ".cm-button, .cm-textfield": control,

  "&.cm-merge-a .cm-changedLine": { background: mix("warning", 8) },
  "&.cm-merge-b .cm-changedLine": { background: mix("accent", 8) },
  "&.cm-merge-a .cm-changedText": { background: "none", boxShadow: "0 2px var(--warning)" },
  "&.cm-merge-b .cm-changedText": { background: "none", boxShadow: "0 2px var(--accent)" },
  "&.cm-merge-a .cm-changedLineGutter": { background: "var(--warning)" },
  "&.cm-merge-b .cm-changedLineGutter": { background: "var(--accent)" },
  ".cm-collapsedLines": {
    background: "var(--sunken)",
    color: "var(--muted)",
    fontFamily: "var(--sans)",
  },
  ".cm-collapsedLines:before, .cm-collapsedLines:after": { content: "none" },
});
