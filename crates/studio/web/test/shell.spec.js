import fs from "node:fs";
import path from "node:path";

import { expect, expectAccessible, goTo, test } from "./harness.js";
import { enabl } from "./library-tools.js";
import { transport } from "./stage-support.js";
import { editor, openFile } from "./write-support.js";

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

test("Space plays after a click on a button, and Ctrl+Enter in the editor", async ({
  open,
  page,
}) => {
  await open("hanging-hand");
  await transport(page, "Restart").click();
  await page.keyboard.press("Space");
  await expect(transport(page, "Pause")).toBeVisible();
  await goTo(page, "Write");
  await openFile(page, "porch.abl");
  const text = await editor(page, "porch.abl").innerText();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(transport(page, "Play")).toBeVisible();
  expect(await editor(page, "porch.abl").innerText()).toBe(text);
});
