/** Makes links of the names in a comment. */

import type { ListedModule, ModuleManual } from "../protocol";
import { navigation } from "../shell/navigation.svelte";

/** What a click on some inline code does, if it names anything. */
export type Linker = (code: string) => (() => void) | undefined;

export function linkToModule(code: string, modules: ListedModule[]): ReturnType<Linker> {
  return modules.some((it) => it.name === code) ? () => navigation.showModule(code) : undefined;
}

export function linkToWay(code: string, manual: ModuleManual | undefined): ReturnType<Linker> {
  const name = code.split("(")[0];
  if (!manual?.sections.some(({ ways }) => ways.some((it) => it.name === name))) return undefined;
  return () => {
    const way = document.querySelector<HTMLElement>(`[data-way="${CSS.escape(name ?? "")}"]`);
    way?.scrollIntoView({ block: "center" });
    way?.focus();
  };
}
