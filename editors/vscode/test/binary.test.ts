import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import manifest from "../package.json";
import { binary } from "./binary";

test("the extension has the version of the binary", () => {
  const said = execFileSync(binary, ["--version"], { encoding: "utf8" });
  expect(said.trim()).toBe(`enabl ${manifest.version}`);
});
