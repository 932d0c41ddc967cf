import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import abl from "../languages/abl.snippets.json";
import take from "../languages/take.snippets.json";
import { binary } from "./binary";
import { scratch } from "./scratch";

/** The text that a snippet leaves if its placeholders are all kept. */
function expand(body: string[]): string {
  const defaults = new Map<string, string>();
  return body
    .join("\n")
    .replace(/\$\{(\d):([^}]*)\}/g, (_, stop: string, text: string) => {
      defaults.set(stop, text);
      return text;
    })
    .replace(/\$(\d)/g, (_, stop: string) => defaults.get(stop) ?? "");
}

function expectSound(files: Record<string, string>): void {
  const paths = Object.keys(files).map(scratch(files));
  const { status, stderr } = spawnSync(binary, ["check", ...paths], { encoding: "utf8" });
  expect(status, stderr).toBe(0);
}

test.each(Object.entries(abl))("the snippet %s compiles", (_, { prefix, body }) => {
  const text = expand(body);
  const isStep = ["until", "persistent", "mental", "if"].includes(prefix);
  const isItem = ["entity", "wme", "scene", "cue", "ending"].includes(prefix);
  expectSound({
    "main.abl": `wme Fact { }
      ${isItem ? text : ""}
      behaving_entity Entity {
        ${isItem || isStep ? "" : text}
        sequential behavior goal() { }
        initial_tree { ${isStep ? text : ""} }
      }`,
  });
});

test.each(Object.entries(take))("the take snippet %s is sound", (_, { body }) => {
  expectSound({
    "main.abl": `wme Fact { } cue name() { } ending name { (Fact) }
      behaving_entity Actor { register act name(); }
      scene main { cast Ann = Actor(); }`,
    "main.take": expand(body),
  });
});
