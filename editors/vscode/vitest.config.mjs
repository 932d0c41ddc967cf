import { defineConfig } from "vitest/config";

export default defineConfig({
  // The tests start a debug build of the binary, perhaps on a busy machine.
  test: { include: ["test/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
});
