/** Runs the project's takes as tests, one after the other. */

import { SvelteMap } from "svelte/reactivity";

import type { TakeResult } from "../../protocol";
import { attempt } from "../../shell/toasts.svelte";

export const results = new SvelteMap<string, TakeResult | "pending">();

export async function testTakes(paths: string[]): Promise<void> {
  for (const path of paths) results.set(path, "pending");
  for (const path of paths) {
    const result = await attempt("TestTake", { path });
    if (result) results.set(path, result);
    else results.delete(path);
  }
}
