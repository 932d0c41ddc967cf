import { expect, expectAccessible, test } from "./harness.js";
import { inView, playTake, seek, setSpeed, showTab } from "./stage-support.js";

test("a mind shows its feelings, curves and plan, and says why", async ({ open, page }) => {
  await open("schoolyard");
  await playTake(page, "robbed");
  await setSpeed(page, 10);
  await seek(page, 30);
  await page.getByRole("combobox", { name: "Character" }).selectOption("Brock");
  await showTab(page, "Mind");

  await expect(inView(page)).toContainText(/Vic.*reproach/i);
  await expect(page.getByRole("img", { name: /^Emotions of Brock: Hope 5.5/ })).toBeVisible();
  await expect(
    page.getByRole("list", { name: "Plan for extort(Vic)" }).getByRole("listitem"),
  ).toHaveText([
    /demandLunch\(Vic\)\s*under way/,
    /Vic does handOver\(Brock\)\s*hoped for · 80%/,
    "extort(Vic)",
  ]);
  await expectAccessible(page);

  await page
    .getByRole("group", { name: "Mind of Brock" })
    .getByRole("button", { name: "Why?" })
    .first()
    .click();
  await expect(
    page.getByText("the plan's chance 0.8 times the importance of success 7"),
  ).toBeVisible();
});
