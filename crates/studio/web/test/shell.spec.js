import fs from "node:fs";
import path from "node:path";

import { expect, expectAccessible, test } from "./harness.js";
import { enabl } from "./library-tools.js";

test("the page's types of the messages are those of the server", () => {
  const committed = fs.readFileSync(path.join(import.meta.dirname, "../src/protocol.ts"), "utf8");
  expect(committed, "`npm run protocol` writes them anew").toBe(enabl("studio", "--protocol"));
});

test("the palette finds a command by a few letters, and runs it", async ({ open, page }) => {
  await open("hanging-hand", "Write");
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Command" }).fill("go libr");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(
    page.getByRole("navigation").getByRole("button", { name: "Library" }),
  ).toHaveAttribute("aria-current", "page");
});
