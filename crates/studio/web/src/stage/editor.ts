import type { Extension } from "@codemirror/state";

/** What the running scene adds to the editor of a file. */
export function stageExtensions(path: string): Extension {
  void path;
  return [];
}
