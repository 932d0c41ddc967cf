/** What the panels need to know of the shared run. */

import { news } from "../shell/connection.svelte";
import { navigation } from "../shell/navigation.svelte";
import { attempt } from "../shell/toasts.svelte";

/** How many ticks may pass between two looks at the whole cast, for each hundred characters. */
const TICKS_A_LOOK = 4;

export function revision(): number | undefined {
  return news("Transport")?.revision;
}

/** For a question about every character, which would slow a large scene if asked at each tick. */
export function castRevision(): string | number | undefined {
  const [transport, size] = [news("Transport"), news("Playbill")?.cast.length ?? 0];
  if (transport?.state !== "Playing" || size < 100) return transport?.revision;
  return `look ${Math.floor((transport.run?.ticks ?? 0) / Math.ceil((TICKS_A_LOOK * size) / 100))}`;
}

/** The tick under way, or else the last one that has been played. */
export function lastTick(): number {
  const run = news("Transport")?.run;
  return !run ? 0 : run.cycles > 0 ? run.ticks : Math.max(0, run.ticks - 1);
}

/** The selected character, or else the first. */
export function subject(): string | null {
  const cast = news("Playbill")?.cast ?? [];
  return (cast.find((it) => it.name === navigation.character) ?? cast[0])?.name ?? null;
}

/** Gives an input. Returns whether it was taken. */
export async function give(line: string): Promise<boolean> {
  return (await attempt("Give", { line })) !== undefined;
}

/** Gives an input, and lets the characters answer it. */
export async function giveAndPlay(line: string): Promise<void> {
  if (await give(line)) await attempt("Play", {});
}
