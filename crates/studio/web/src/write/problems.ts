/** All that is wrong in the project, from the language server and from the project service. */

import { news } from "../shell/connection.svelte";
import { isError, messageOf } from "./language/marks";
import { diagnostics } from "./language/server.svelte";
import { fromRange } from "./language/workspace";
import { listed, listedFiles } from "./listing";
import type { Stretch } from "./tabs.svelte";

export interface Problem {
  path: string;
  stretch?: Stretch;
  isError: boolean;
  message: string;
}

export function problemsOf(path: string): Problem[] {
  const failure = listed(path)?.failure;
  const outside = (news("ProjectFiles")?.problems ?? []).filter((it) => it.path === path);
  return [
    ...(failure ? [{ path, isError: true, message: `this file is not saved: ${failure}` }] : []),
    ...outside.map(({ message }) => ({ path, isError: true, message })),
    ...(diagnostics.get(path) ?? []).map((it) => ({
      path,
      stretch: fromRange(it.range),
      isError: isError(it),
      message: messageOf(it),
    })),
  ];
}

/** Errors come first. */
export function allProblems(): Problem[] {
  const paths = new Set([
    ...(news("ProjectFiles")?.problems ?? []).map((it) => it.path),
    ...listedFiles().flatMap((it) => (it.failure ? [it.path] : [])),
    ...[...diagnostics.keys()].sort(),
  ]);
  return [...paths].flatMap(problemsOf).sort((a, b) => Number(b.isError) - Number(a.isError));
}
