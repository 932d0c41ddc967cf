import { spawnSync } from "node:child_process";

import { expect } from "./harness.js";
import { BINARY } from "./studio.js";

/** Makes a call over a socket of the page's own, and gives `{ Ok }` or `{ Err }`. */
export function ask(page, call, fields) {
  return page.evaluate(
    (message) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
        socket.onopen = () => socket.send(message);
        socket.onmessage = ({ data }) => {
          if (!data.startsWith("#1\n")) return;
          resolve(JSON.parse(data.slice(3)));
          socket.close();
        };
      }),
    JSON.stringify({ id: 1, call, with: fields }),
  );
}

/** Runs `enabl`, which must succeed, and gives all that it printed. */
export function enabl(...words) {
  const { status, stdout, stderr } = spawnSync(BINARY, words, { encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}
