import { defineConfig } from "@playwright/test";

import { launchOptions } from "./test/browser.js";

export default defineConfig({
  testDir: "test",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
