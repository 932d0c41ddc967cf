import { call, news } from "../shell/connection.svelte";
import { navigation } from "../shell/navigation.svelte";

/** Changes as the search goes on. Null if there has been none. */
export function searchRevision(): string | null {
  const search = news("Exploration")?.search;
  return search
    ? `${search.elapsed} ${search.is_running} ${search.is_running || search.takes}`
    : null;
}

/** Plays a take on the stage, and stands after a tick. Rejects with a `Refusal`. */
export async function playFound(take: string, tick: number): Promise<void> {
  await call("PlayFound", { take, tick });
  navigation.workspace = "stage";
}

export function percent(share: number): string {
  if (share > 0.99 && share < 1) return ">99%";
  return share > 0 && share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}
