/** The transport bar's view of the instances. */

import type { InstanceCard } from "../protocol";
import { news } from "../shell/connection.svelte";
import { attempt } from "../shell/toasts.svelte";
import type { Deck } from "../transport/deck.svelte";
import { FLAG_LOOKS } from "./flags";

export function lockstepDeck(): Deck | undefined {
  const [clock, cards] = [news("Lockstep"), news("CompareBoard")?.instances];
  if (!clock || !cards?.length) return undefined;
  const seek = (ticks: number) => attempt("SeekInstances", { ticks });
  return {
    state: clock.is_playing ? "Playing" : clock.is_winding ? "Winding" : "Paused",
    ticks: clock.ticks,
    start: clock.start,
    frontier: clock.length,
    tickMs: clock.tick_ms,
    speed: clock.speed,
    isOver: clock.is_over,
    marks: cards.flatMap(marksOf),
    play: () => attempt("PlayInstances", {}),
    pause: () => attempt("PauseInstances", {}),
    seek,
    restart: () => seek(clock.start),
    setSpeed: (speed) => attempt("SetInstancesSpeed", { speed }),
  };
}

function marksOf({ title, parts_at, flags }: InstanceCard): NonNullable<Deck["marks"]> {
  const partings =
    parts_at === null
      ? []
      : [{ ticks: parts_at + 1, label: `${title} diverges`, tone: "plum" as const }];
  const raised = flags.flatMap(({ kind, tick }) => {
    const { text, tone } = FLAG_LOOKS[kind];
    return tick === null ? [] : [{ ticks: tick + 1, label: `${title}: ${text}`, tone }];
  });
  return [...partings, ...raised];
}
