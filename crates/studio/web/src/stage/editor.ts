import type { Extension } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

import { Follower } from "./editor/follower.svelte";
import { runGutter } from "./editor/gutter";

/** What the running scene adds to the editor of a file. */
export function stageExtensions(path: string): Extension {
  if (!path.endsWith(".abl")) return [];
  const follower = ViewPlugin.define((view) => new Follower(view, path));
  return [follower, runGutter((view, line) => view.plugin(follower)?.activate(line))];
}
