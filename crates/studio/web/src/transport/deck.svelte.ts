/** What the transport bar drives: the shared run, unless a workspace has runs of its own. */

import { news } from "../shell/connection.svelte";
import { navigation } from "../shell/navigation.svelte";
import { attempt } from "../shell/toasts.svelte";
import type { Tone } from "../ui/icon";

/** Positions count the ticks that have been played, so what happens in tick 5 shows at 6. */
export interface Deck {
  state: "Paused" | "Playing" | "Winding";
  ticks: number;
  /** How far into the next tick it is. */
  cycles?: number;
  /** The range that has been played. */
  start: number;
  frontier: number;
  tickMs: number;
  speed: number;
  /** Whether no tick follows. */
  isOver: boolean;
  marks?: { ticks: number; label: string; tone: Tone }[];
  play: () => unknown;
  pause: () => unknown;
  seek: (ticks: number) => unknown;
  restart: () => unknown;
  setSpeed: (speed: number) => unknown;
  stepDecision?: () => unknown;
}

let borrowed = $state.raw<() => Deck | undefined>();

/** Has the bar drive this deck while the calling component is shown. Without one, it is disabled. */
export function useDeck(provider: () => Deck | undefined): void {
  $effect(() => {
    borrowed = provider;
    return () => (borrowed = undefined);
  });
}

export function isDeckBorrowed(): boolean {
  return borrowed !== undefined;
}

export function deck(): Deck | undefined {
  return borrowed ? borrowed() : stageDeck();
}

/** Shows how things stood after a tick. */
export function showTick(tick: number): void {
  deck()?.seek(tick + 1);
}

function stageDeck(): Deck | undefined {
  const transport = news("Transport");
  if (!transport?.run) return undefined;
  const { ticks, cycles, start, frontier, tick_ms, ending } = transport.run;
  return {
    ...{ ticks, cycles, start, frontier },
    state: transport.state,
    tickMs: tick_ms,
    speed: transport.speed,
    isOver: ending !== null,
    play: () => attempt("Play", {}),
    pause: () => attempt("Pause", {}),
    seek: (to) => attempt("Seek", { ticks: to }),
    restart: () => attempt("Restart", { repeats_inputs: false }),
    setSpeed: (speed) => attempt("SetSpeed", { speed }),
    stepDecision: () => attempt("StepDecision", { who: navigation.character }),
  };
}
