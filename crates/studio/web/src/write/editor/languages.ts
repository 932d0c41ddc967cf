/**
 * Colours that need only the text. Most of ABL's keywords are keywords by their position, so the
 * language server has the last word, in `language/marks.ts`.
 */

import {
  type Language,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";

import { extensionOf } from "../listing";
import { HEADER, type ScriptState, scriptToken } from "./screenplay";

const oneOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

const ABL_KEYWORDS = oneOf(`
  act atomic behaving_entity behavior boolean break case cast catch char class collection
  context_condition continue cue default do double else ending enum extends fail_step false final
  finally float floor for if import initial_tree instanceof int interaction joint long mental_act
  module new null package parallel persistent precondition priority private prop public register
  return scene sequential spawngoal specificity static subgoal succeed_step success_condition
  success_test switch this throw true try tweak use void wait while with wme affords cooldown extend
  ignore_failure initiator narration needs nomination offstage override prefer responder setup uses
  action activation appraisal disposition effects expects goal interest protect tendency
  alongside finish layers stack suppressing tactical throttling`);

const TAKE_KEYWORDS = oneOf(`
  act add after alert alerts always at before by choose cue end ending expect false feel holds never
  no null reload remove scene seed set take then true`);

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*/u;

interface Nesting {
  depth: number;
  isInComment: boolean;
  script: ScriptState | null;
}

function literal(stream: StringStream): string | null {
  if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'/)) return "string";
  return stream.match(/^\d(?:\w|\.\d)*/) ? "number" : null;
}

function name(stream: StringStream, keywords: RegExp): string | null {
  if (!stream.match(NAME)) return skip(stream);
  if (keywords.test(stream.current())) return "keyword";
  if (/^\p{Lu}/u.test(stream.current())) return "typeName";
  return stream.peek() === "(" ? "variableName.function" : null;
}

function skip(stream: StringStream): null {
  stream.next();
  return null;
}

function restOfLine(stream: StringStream): string {
  stream.skipToEnd();
  return "comment";
}

export const abl = StreamLanguage.define<Nesting>({
  name: "abl",
  startState: () => ({ depth: 0, isInComment: false, script: null }),
  copyState: (state) => ({ ...state, script: state.script && { ...state.script } }),
  token(stream, state) {
    if (state.script) return scriptToken(stream, state.script);
    if (stream.sol() && !state.isInComment && stream.match(HEADER)) {
      state.script = { part: "words", indent: 0 };
      return "meta";
    }
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      return state.isInComment ? restOfLine(stream) : "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match("//")) return restOfLine(stream);
    if (stream.eat(/[{(]/)) state.depth++;
    else if (stream.eat(/[})]/)) state.depth = Math.max(0, state.depth - 1);
    else return literal(stream) ?? name(stream, ABL_KEYWORDS);
    return null;
  },
  indent({ depth, script }, after, { unit }) {
    if (script) return after.startsWith("==") ? 0 : script.indent;
    return Math.max(0, depth - Number(/^[})]/.test(after))) * unit;
  },
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*(?:\}|==)$/,
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
  },
});

const take = StreamLanguage.define({
  name: "take",
  token(stream) {
    if (stream.eatSpace()) return null;
    return stream.eat("#") ? restOfLine(stream) : (literal(stream) ?? name(stream, TAKE_KEYWORDS));
  },
  languageData: { commentTokens: { line: "#" } },
});

const toml = StreamLanguage.define({
  name: "toml",
  token(stream) {
    if (stream.sol() && stream.match(/^\s*\[.*?\]+/)) return "keyword";
    if (stream.eatSpace()) return null;
    if (stream.eat("#")) return restOfLine(stream);
    if (stream.match(/^[\w.-]+(?=\s*=)/)) return "propertyName";
    return literal(stream) ?? name(stream, /^(?:true|false)$/);
  },
  languageData: { commentTokens: { line: "#" } },
});

export function languageOf(path: string): Language | undefined {
  return [abl, take, toml].find((it) => it.name === extensionOf(path));
}

export const highlighting = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.keyword, class: "code-keyword" },
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.meta, class: "script-tag" },
    { tag: tags.heading, class: "script-beat" },
    { tag: tags.strong, class: "script-speaker" },
    { tag: tags.emphasis, class: "script-direction" },
    { tag: tags.list, class: "script-choice" },
    { tag: tags.number, class: "code-number" },
    { tag: tags.typeName, class: "code-type" },
    { tag: tags.propertyName, class: "code-call" },
    { tag: tags.function(tags.variableName), class: "code-call" },
  ]),
);
