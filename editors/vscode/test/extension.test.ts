import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { evaluatable } from "../src/hover";
import { locate } from "../src/locate";
import { takeArguments, targetOf } from "../src/runs";
import { binary } from "./binary";
import { scratch } from "./scratch";

const DOG = "behaving_entity Dog { register act bark(); initial_tree { act bark(); } }";

test.skipIf(process.platform === "win32")("the command is found, or the message helps", () => {
  const commands = ["bin/enabl", "home/.cargo/bin/enabl", "work/tools/enabl", "work/enabl"];
  const at = scratch(Object.fromEntries([...commands, "text/enabl"].map((it) => [it, ""])));
  commands.forEach((it) => chmodSync(at(it), 0o755));
  const searchPath = [".", "", at("text"), at("bin")].join(delimiter);
  const around = { workspace: at("work"), home: at("home"), searchPath };

  expect(locate("", around)).toBe(at("bin/enabl"));
  expect(locate("enabl", { ...around, searchPath: "." })).toBe(at("home/.cargo/bin/enabl"));
  expect(locate("~/.cargo/bin/enabl", around)).toBe(at("home/.cargo/bin/enabl"));
  expect(locate("tools/enabl", around)).toBe(at("work/tools/enabl"));
  expect(locate("${workspaceFolder}/tools/enabl", around)).toBe(at("work/tools/enabl"));
  for (const wrong of ["enable", at("text/enabl"), at("bin")]) {
    expect(() => locate(wrong, around)).toThrow(/cannot find.*cargo install.*enabl\.path/);
  }
  expect(() => locate("tools/enabl", { ...around, workspace: undefined })).toThrow();
});

test("F5 runs the open take, or the project, or the loose file", () => {
  const files = [
    "inn/enabl.toml",
    "inn/src/a.abl",
    "inn/takes/a.take",
    "b.abl",
    "b.take",
    "x/c.take",
  ];
  const at = scratch(Object.fromEntries(files.map((it) => [it, ""])));
  const [inn, take] = [[at("inn")], at("inn/takes/a.take")];

  expect(targetOf(take, undefined)).toEqual({ program: inn, take });
  expect(targetOf(at("inn/src/a.abl"), at())).toEqual({ program: inn });
  expect(targetOf(undefined, at("inn"))).toEqual({ program: inn });
  expect(targetOf(at("b.abl"), at("inn"))).toEqual({ program: [at("b.abl")] });
  expect(targetOf(at("b.take"), at())).toEqual({ program: [at("b.abl")], take: at("b.take") });
  expect(() => targetOf(at("x/c.take"), at())).toThrow("in no project");
  expect(() => targetOf(at("notes.txt"), at())).toThrow("Open an .abl");
});

test("the real command takes the arguments that run and test a take", () => {
  const take = scratch({ "dog.abl": DOG, "-a b.take": "expect Dog act bark" })("-a b.take");
  const enabl = (args: string[]) => execFileSync(binary, args, { stdio: "pipe" }).toString();
  expect(enabl(takeArguments("run", take))).toContain("Dog began bark()");
  expect(enabl(takeArguments("test", take))).toContain("1 passed");
});

test.each([
  ["act say(gu|est.name);", "guest"],
  ["act say(guest.na|me.length());", "guest.name"],
  [
    '/* 😀 */ precondition { g = (Gu|est name == ":)" age < f(1)) (x) }',
    '(Guest name == ":)" age < f(1))',
  ],
  ["wait until { !(bell.Req|uest) };", "!(bell.Request)"],
  ["act greet(Fa|rid);", "Farid"],
  ["if { (Fa|rid == who) }", "Farid"],
  ["(Guest thirst < pi|nts)", "pints"],
  ["x |+ 1", undefined],
])("a hover at `%s` evaluates %s", (marked, expected) => {
  const line = marked.replace("|", "");
  const columns = evaluatable(line, marked.indexOf("|"));
  expect(columns && line.slice(...columns)).toBe(expected);
});
