/** Follows a link from another workspace into the text. */

import type { Place } from "../protocol";
import { call, Refusal } from "../shell/connection.svelte";
import { toast } from "../shell/toasts.svelte";
import { withLineFeeds } from "./differences";
import { load } from "./documents.svelte";
import { startOf, tabs } from "./tabs.svelte";

function orNothing(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

export async function showPlace(place: Place): Promise<void> {
  const { path, version } = place;
  const document = await load(path).catch(orNothing);
  await document?.sync();
  if (document?.version === version) return tabs.show(path, place);
  const text = await call("SourceText", { path, version }).catch(orNothing);
  if (text === undefined) {
    tabs.show(path, startOf(place.line));
    toast(`${path} has been edited since then, so the line may have moved`, "danger");
  } else {
    tabs.show(path);
    tabs.old = { text: withLineFeeds(text), stretch: place };
  }
}
