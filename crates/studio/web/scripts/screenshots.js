// Takes the manual's pictures: every workspace, light and dark.
//
//     node scripts/screenshots.js [FOLDER] [WIDTHxHEIGHT] [EXAMPLE]

import path from "node:path";

import { chromium, expect } from "@playwright/test";

import { launchOptions } from "../test/browser.js";
import { button, Pointer, YARD } from "../test/build-support.js";
import { goTo } from "../test/harness.js";
import { playTake, seek, setSpeed, showTab, story, transport } from "../test/stage-support.js";
import { ROOT, Studio } from "../test/studio.js";
import { openFile } from "../test/write-support.js";

const [folder = path.join(ROOT, "docs/screenshots"), size = "1440x860", only] =
  process.argv.slice(2);
const [width, height] = size.split("x").map(Number);

/** Long enough for the panels' last answers, and for the figures to stop gliding. */
const SETTLING_MS = 700;

const SCENES = {
  async stage(page) {
    await playTake(page, "success");
    await seek(page, 232);
    await page.getByRole("combobox", { name: "Character" }).selectOption("Farid");
    await page.getByRole("button", { name: "Sight" }).click();
    const floor = await page.getByRole("application").boundingBox();
    await page.mouse.move(floor.x + floor.width * 0.22, floor.y + floor.height * 0.3);
    await page.mouse.wheel(0, -330);
  },
  async write(page) {
    await goTo(page, "Write");
    await openFile(page, "people.abl");
    await page.getByRole("textbox", { name: "people.abl" }).hover();
    await page.mouse.wheel(0, 700);
  },
  async compare(page) {
    await goTo(page, "Compare");
    await page.getByRole("button", { name: "Vary mood" }).click();
    await expect(page.getByText(/^Diverges at/)).toHaveCount(5, { timeout: 60_000 });
    await seek(page, 232);
    await page.getByRole("listitem", { name: "mood = Sullen" }).click();
    await showTab(page, "Divergence");
  },
  async explore(page) {
    await goTo(page, "Explore");
    await page.getByRole("combobox", { name: "For how long" }).selectOption("1 minute");
    await page.getByRole("main").getByRole("button", { name: "Explore" }).click();
    await expect(page.getByTestId("extent")).toContainText("Not every run", { timeout: 90_000 });
  },
  async library(page) {
    await goTo(page, "Library");
    await page.getByRole("option", { name: "std.exchange" }).click();
    await page.getByRole("button", { name: "Pause the demo" }).click();
    await page.getByRole("slider", { name: "Time in the demo" }).fill("24");
  },
};

const PROJECTS = {
  "lost-interpreter": SCENES,
  "paris-cafe": {
    async build(page) {
      await playTake(page, "no-greeting");
      await seek(page, 620);
      await goTo(page, "Build");
      await page.getByRole("combobox", { name: "Role" }).selectOption({ label: "Waiter" });
    },
  },
  inn: {
    async director(page) {
      await goTo(page, "Stage");
      await playTake(page, "improvising");
      await seek(page, 420);
      await showTab(page, "Director");
      await page.getByRole("button", { name: /^Detour/ }).click();
    },
  },
  "dinner-party": {
    async script(page) {
      await playTake(page, "together");
      await seek(page, 1000);
      await goTo(page, "Script");
    },
    async sheet(page) {
      await showTab(page, "Characters");
      await page.getByRole("combobox", { name: "Character" }).selectOption("Hugo");
    },
  },
  "party-rehearsed": {
    async rehearse(page) {
      await goTo(page, "Rehearse");
      await button(page, "Rewind to before this").last().click();
      await page.getByText("I am about to").or(page.getByText("any more")).first().waitFor();
      await button(page, "Rewind to before this").nth(4).click();
      await page.getByText("I am about to").waitFor();
    },
  },
  tutorial: {
    async "guard-1"(page) {
      await goTo(page, "Build");
      await button(page, "Add a layer").click();
      await new Pointer(page).pick("Always");
    },
    async "guard-2"(page) {
      const author = new Pointer(page);
      await author.pick("patrol a route…");
      await author.stop(1, "gate", [8, 7]);
      await author.stop(2, "well", [14, 3]);
      await author.stop(3, "store", [20, 7]);
    },
    async "guard-3"(page) {
      const author = new Pointer(page);
      await author.pick("Done");
      await page.getByText("gate → well → store").first().waitFor();
      await page.getByRole("listitem", { name: "Layer 1" }).waitFor();
      await author.add(
        "I see someone…",
        "an Intruder",
        "challenge someone… with “Halt! Who goes there?”",
      );
      await setSpeed(page, 1);
      await transport(page, "Play").click();
      await story(page).getByText(/Halt/).waitFor({ timeout: 90_000 });
      await transport(page, "Pause").click();
    },
    async "guard-4"(page) {
      await button(page, "Move layer 1").press("ArrowDown");
      await page.getByText("This can never act").waitFor();
    },
  },
  schoolyard: {
    async mind(page) {
      await playTake(page, "robbed");
      await seek(page, 30);
      await page.getByRole("combobox", { name: "Character" }).selectOption("Brock");
      await showTab(page, "Mind");
    },
  },
};

async function shoot(browser, project, scenes) {
  const isTutorial = project === "tutorial";
  const studio = await new Studio(
    isTutorial ? { ...YARD, "enabl.toml": 'name = "yard"' } : project,
  ).start();
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.goto(studio.address);
    for (const [name, arrange] of Object.entries(scenes)) {
      await arrange(page);
      await page.mouse.move(0, 0);
      for (const colorScheme of isTutorial ? ["light"] : ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        await page.waitForTimeout(SETTLING_MS);
        await page.screenshot({ path: path.join(folder, `${name}-${colorScheme}.png`) });
      }
    }
    await page.close();
  } finally {
    await studio.remove();
  }
}

const browser = await chromium.launch(launchOptions);
try {
  for (const [project, scenes] of Object.entries(PROJECTS)) {
    if (only === undefined || only === project) await shoot(browser, project, scenes);
  }
} finally {
  await browser.close();
}
