// Measures the studio in Chromium. docs/performance.md has the method.
//
//     ENABL_BINARY=../../../target/release/enabl node scripts/bench.js

import { chromium, expect } from "@playwright/test";

import { launchOptions } from "../test/browser.js";
import { goTo } from "../test/harness.js";
import { setSpeed, showTab, story, transport } from "../test/stage-support.js";
import { Studio } from "../test/studio.js";
import { editor, openFile } from "../test/write-support.js";

const KEYSTROKES = 40;
const TRACED_MS = 8000;

const CRIER = `register act cry(String words) { duration 1 tick; narration words; }
behaving_entity Crier { initial_tree { with (persistent) act cry("Hear ye "
); } }`;

const CROWD = `behaving_entity Walker {
    initial_tree {
        with (persistent) { act walkTo(anywhereIn(square)); act say("Good day."); }
    }
}
scene town {
    floor { outline (0, 0) (70, 40); region square (1, 1) (69, 39); obstacle (30, 15) (40, 25); }
    cast Mayor = Walker() at (5, 5);
    crowd 499 Walker() in square;
}`;

/** 1,111 behaviors, which have 4,000 acts of differing lengths under way. */
const THICKET = `register act sway(int length) { duration length ticks; }
behaving_entity Oak {
    parallel behavior grow(int depth) {
        precondition { (depth > 0) }
        ${"subgoal grow(depth - 1); ".repeat(10)}
    }
    parallel behavior grow(int depth) {
        precondition { (depth == 0) }
        ${[7, 11, 13, 17].map((it) => `with (persistent) act sway(${it});`).join(" ")}
    }
    initial_tree { subgoal grow(3); }
}`;

function report(title, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  console.log(
    `${title}: median ${at(0.5)} ms, 95% ${at(0.95)}, worst ${at(1)}, of ${times.length}`,
  );
}

async function inStudio(studio, measure) {
  await studio.start();
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  try {
    await page.goto(studio.address);
    await transport(page, "Play").click();
    await measure(page);
  } finally {
    await page.close();
    await studio.remove();
  }
}

/** `told` resolves to the time from the next key until the story has some words. */
function timeUntilTold(log, words) {
  const told = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), {
      once: true,
      capture: true,
    });
    new MutationObserver((_, observer) => {
      if (!log.textContent.includes(words)) return;
      observer.disconnect();
      resolve(performance.now() - pressed);
    }).observe(log, { childList: true, characterData: true, subtree: true });
  });
  return { told };
}

async function keystrokes(page) {
  await goTo(page, "Write");
  await openFile(page, "crier.abl");
  await editor(page, "crier.abl").press("ControlOrMeta+End");
  for (const key of ["Home", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  let words = "Hear ye ";
  for (const speed of [1, 4]) {
    await setSpeed(page, speed);
    await editor(page, "crier.abl").focus();
    const times = [];
    for (let count = 0; count < KEYSTROKES; count++) {
      words += "o";
      const timer = await story(page).evaluateHandle(timeUntilTold, words);
      // The keys fall all over a tick.
      await page.waitForTimeout(300 + (count * 100) / KEYSTROKES);
      await page.keyboard.press("o");
      times.push(await timer.evaluate((it) => it.told));
    }
    report(`Keystroke to changed behavior at ${speed}×`, times);
  }
}

/** The milliseconds of script between each animation frame and the next, from Chromium's trace. */
async function scriptPerFrame(page) {
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  await page.evaluate(async (duration) => {
    for (const end = performance.now() + duration; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      console.timeStamp("frame");
    }
  }, TRACED_MS);
  const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
  const { pid, tid } = events.find((it) => it.name === "TimeStamp");
  const frames = [];
  let countedTo = 0;
  for (const { name, ts, dur, tdur = dur } of events.filter(
    (it) => it.pid === pid && it.tid === tid,
  )) {
    if (name === "TimeStamp") frames.push({ wall: 0, cpu: 0 });
    const frame = frames.at(-1);
    // These events nest.
    if (!frame || !["FunctionCall", "RunMicrotasks"].includes(name) || !dur || ts < countedTo)
      continue;
    frame.wall += dur / 1000;
    frame.cpu += tdur / 1000;
    countedTo = ts + dur;
  }
  return frames;
}

async function frames(page, title) {
  const tick = async () => Number(await page.getByRole("slider", { name: "Tick" }).inputValue());
  await expect.poll(tick, { timeout: 60_000 }).toBeGreaterThan(20);
  const [first, began] = [await tick(), performance.now()];
  const costs = await scriptPerFrame(page);
  const pace = (((await tick()) - first) * 1000) / (performance.now() - began);
  console.log(`${title}, at ${pace.toFixed(1)} ticks a second`);
  report(
    "  Script per frame",
    costs.map((it) => it.wall),
  );
  report(
    "  The same in processor time",
    costs.map((it) => it.cpu),
  );
}

const browser = await chromium.launch(launchOptions);
try {
  const market = new Studio("lost-interpreter");
  market.write("crier.abl", CRIER);
  market.write(
    "market.abl",
    market.read("market.abl").replace("    prop photo", "    offstage Crier1 = Crier();\n$&"),
  );
  await inStudio(market, keystrokes);
  await inStudio(new Studio({ "main.abl": CROWD }), async (page) => {
    await frames(page, "500 characters");
    await showTab(page, "Waits");
    await page.getByRole("button", { name: "Sight" }).click();
    await frames(page, "500 characters, with sight and the list of waits");
  });
  await inStudio(new Studio({ "main.abl": THICKET }), async (page) => {
    const tree = page.getByRole("group", { name: "Behavior tree of Oak" });
    await expect.poll(() => tree.evaluate((it) => it.scrollHeight)).toBeGreaterThan(5000 * 24);
    await frames(page, "5,111 nodes");
    await tree.evaluate((it) => setInterval(() => it.scrollBy(0, 120), 16));
    await frames(page, "5,111 nodes, scrolling");
  });
} finally {
  await browser.close();
}
