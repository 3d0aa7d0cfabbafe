import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/support/server.js",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Nothing waits these out when it passes; they are long so that a busy machine fails no test.
  timeout: 120_000,
  expect: { timeout: 25_000 },
  use: { launchOptions, actionTimeout: 25_000 },
});
