import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { expect, test } from "vitest";
import manifest from "../package.json";
import { repository } from "./binary";

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
const registry = new Registry({
  onigLib: loadWASM(readFileSync(wasm)).then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar(scope) {
    const { path } = manifest.contributes.grammars.find((it) => it.scopeName === scope)!;
    const text = readFileSync(join(import.meta.dirname, "..", path), "utf8");
    return Promise.resolve(parseRawGrammar(text, path));
  },
});

/** Each token with its innermost scope, and how many rules are still open at the end. */
async function tokenize(language: string, text: string) {
  const grammar = (await registry.loadGrammar(`source.${language}`))!;
  let state = INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map((it) => ({
      text: line.slice(it.startIndex, it.endIndex),
      scope: it.scopes.at(-1)!,
      line,
    }));
  });
  return { tokens, open: state.depth - 1 };
}

test.each([
  ["abl", "sequential behavior greet(int times) as warmly {", "greet", "entity.name.function"],
  ["abl", "sequential behavior greet(int times) as warmly {", "times", "variable.other"],
  ["abl", "sequential behavior greet(int times) as warmly {", "as", "keyword"],
  ["abl", "with (success_test { (Dog age < f(1)) }, priority 2) wait;", "priority", "storage"],
  ["abl", "with (success_test { (Dog age < f(1)) }, priority 2) wait;", "wait", "keyword"],
  ["abl", "subgoal gaze.look(Zoë);", "gaze.look", "entity.name.function"],
  ["abl", "subgoal gaze.look(Zoë);", "Zoë", "entity.name.type"],
  ["abl", "repeat 3 times act nod();", "times", "keyword"],
  ["abl", "duration 1.5 seconds;", "seconds", "keyword.other.unit"],
  ["abl", "tweak int n = 3 in 0..10;", "10", "constant.numeric"],
  ["abl", "script inn:\nMaud: It's late. [go to Bed]", "[go to Bed]", "keyword.control"],
  ["abl", 'label "Knock";', "label", "keyword"],
  ["abl", "label = seen.wait + 1;", "label", "variable.other"],
  ["abl", "label = seen.wait + 1;", "wait", "variable.other"],
  ["abl", 'say("a // \\" b"); x', "x", "variable.other"],
  ["abl", "c = '\"'; x", "x", "variable.other"],
  ["abl", "/// wait", "/// wait", "comment.line.documentation"],
  ["take", 'at 3:1 cue say("#1") # why', "say", "entity.name.function"],
  ["take", 'at 3:1 cue say("#1") # why', "# why", "comment"],
  ["take", "expect never Farid act take by 40", "take", "entity.name.function"],
  ["take", "expect never Farid act take by 40", "by", "keyword"],
  ["take", "seed 7", "seed", "storage"],
])("%s: in `%s`, `%s` is %s", async (language, line, word, scope) => {
  const { tokens } = await tokenize(language, line);
  expect(tokens.find((it) => it.text === word)?.scope).toMatch(new RegExp(`^${scope}`));
});

test.each(["abl", "take"])("every .%s of the examples and the library is covered", async (kind) => {
  const paths = ["examples", "library"].flatMap((folder) =>
    readdirSync(join(repository, folder), { recursive: true, encoding: "utf8" })
      .filter((it) => it.endsWith(`.${kind}`))
      .map((it) => join(repository, folder, it)),
  );
  expect(paths.length).toBeGreaterThan(10);
  for (const path of paths) {
    const text = readFileSync(path, "utf8");
    const { tokens, open } = await tokenize(kind, text);
    // A script lasts to the end of its file.
    expect(open, path).toBe(/^script \w+:$/m.test(text) ? 1 : 0);
    const bare = tokens.filter((it) => it.scope.startsWith("source") && /[\w"]/.test(it.text));
    expect(bare, path).toEqual([]);
    const steps = tokens.filter((it) => /^(subgoal|mental_act|behavior|expect)$/.test(it.text));
    // These words are not reserved: `String behavior;` does declare a variable.
    const uses = steps.filter((it) => !it.line.endsWith(`String ${it.text};`));
    expect(uses.filter((it) => it.scope.startsWith("variable"))).toEqual([]);
  }
});
