/** What the Stage's panels show. It outlasts a visit to another workspace. */

import type { RunEvent, Sieve, Watch, WhyQuestion } from "../protocol";
import { navigation } from "../shell/navigation.svelte";
import { attempt } from "../shell/toasts.svelte";

class Panels {
  inspector = $state<"tree" | "memory" | "mind" | "tweaks" | "why">("tree");
  bottom = $state<
    "timeline" | "events" | "waits" | "resources" | "director" | "debug" | "takes" | "profile"
  >("timeline");
  sieve = $state<Sieve>({ search: "", origin: { kind: "Busy" }, level: null });
  question = $state.raw<WhyQuestion>({ kind: "Waiting", line: null });
  onlyProblems = $state(false);
  watches = $state<Watch[]>([]);
  /** The event whose card is open, and the element that it points at. */
  card = $state.raw<{ event: RunEvent; anchor: DOMRect } | null>(null);
}

export const panels = new Panels();

/** Asks about a character, as things stood after a tick, or as they stand now. */
export async function askWhy(who: string, question: WhyQuestion, tick?: number): Promise<void> {
  await (tick === undefined ? attempt("Pause", {}) : attempt("Seek", { ticks: tick + 1 }));
  [navigation.character, navigation.workspace] = [who, "stage"];
  [panels.question, panels.inspector] = [question, "why"];
}
