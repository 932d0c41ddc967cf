/** The colours and the indentation of a script, which is the rest of a file from its header on. */

import type { StringStream } from "@codemirror/language";

export const HEADER = /^script\s+[\p{L}_][\p{L}\p{N}_]*(?:\s+in\s+\S+)?\s*:/u;

const SPEAKER = /^[^\p{Ll}\P{L}][\p{L}\p{N}_]*(?=\s*(?:\([^)]*\)\s*)?:)/u;
const TAG = /^#[\p{L}_][\p{L}\p{N}_]*(?=\s*(?:\[|$))/u;
const OPENS_BLOCK = /^\s*\[(?:if|unless|else|in turn|shuffled|once|by mood)\b[^\]]*\]\s*$/;

export interface ScriptState {
  /** How far the line has got. */
  part: "start" | "aside" | "words";
  /** Where the next line starts, in columns. */
  indent: number;
}

export function scriptToken(stream: StringStream, state: ScriptState): string | null {
  if (stream.sol()) {
    state.part = "start";
    state.indent = stream.indentation() + (OPENS_BLOCK.test(stream.string) ? stream.indentUnit : 0);
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\[(?:"[^"]*"|[^\]])*\]?/)) return "keyword";
  if (stream.match(TAG)) return "meta";
  const part = state.part;
  state.part = "words";
  if (part === "aside" && stream.match(/^(?:\([^)]*\)\s*)?:/)) return "emphasis";
  if (part === "start") {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^==[^[]*/)) return "heading";
    if (stream.match(/^\([^[]*\)(?=\s*(?:[[#]|$))/)) return "emphasis";
    if (stream.match(/^[*+](?=\s|$)/)) return "list";
    if (stream.match(SPEAKER)) {
      state.part = "aside";
      return "strong";
    }
  }
  stream.match(/^(?:\\.|[^[\s])+/);
  return null;
}
