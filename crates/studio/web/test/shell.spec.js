import { expect, expectAccessible, test } from "./harness.js";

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
