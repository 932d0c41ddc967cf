/** What the library lists, and which of it is shown. */

import type { DemoSubject, LibraryListing, ListedModule } from "../protocol";
import { navigation } from "../shell/navigation.svelte";

export type Entry = DemoSubject & {
  summary: string;
  module?: ListedModule;
};

export interface Group {
  title: string;
  level: ListedModule["level"];
  entries: Entry[];
}

const MODULE_GROUPS = [
  { title: "Body", level: "body" },
  { title: "Beat", level: "beat" },
  { title: "Performance", level: "performance" },
  { title: "Any level", level: null },
] as const;

/** It counts only while `navigation` names no module. */
let idiom = $state<string | null>(null);

export function show({ kind, name }: DemoSubject): void {
  [navigation.module, idiom] = kind === "module" ? [name, null] : [null, name];
}

export function isChosen({ kind, name }: DemoSubject): boolean {
  return kind === "module" ? name === navigation.module : !navigation.module && name === idiom;
}

/** The entries that have every word of the query, in groups that are not empty. */
export function groupsOf({ modules, idioms }: LibraryListing, query = ""): Group[] {
  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ name, summary, module }: Entry) => {
    const text = `${name} ${summary} ${module?.signatures ?? "idiom"}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const entry = (module: ListedModule): Entry => ({ ...module, kind: "module", module });
  const groups: Group[] = [
    ...MODULE_GROUPS.map((group) => ({
      ...group,
      entries: modules.filter((it) => it.level === group.level).map(entry),
    })),
    { title: "Idioms", level: null, entries: idioms.map((it) => ({ ...it, kind: "idiom" })) },
  ];
  return groups
    .map((group) => ({ ...group, entries: group.entries.filter(matches) }))
    .filter((group) => group.entries.length > 0);
}

export function keyOf({ kind, name }: DemoSubject): string {
  return `${kind} ${name}`;
}
