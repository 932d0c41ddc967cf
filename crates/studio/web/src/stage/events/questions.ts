import type { RunEvent } from "../../protocol";
import { askWhy } from "../panels.svelte";

/** What "Why?" does for an event, if it can be asked. */
export function askAbout({
  who,
  kind,
  subject,
  tick,
  label,
  place,
}: RunEvent): (() => unknown) | undefined {
  if (who && kind === "Emotion") return () => askWhy(who, { kind: "Felt", emotion: subject }, tick);
  if (who && kind === "Direction") return () => askWhy(who, { kind: "Directed" }, tick);
  if (who && subject) return () => askWhy(who, { kind: "Did", subject }, tick);
  if (!who || (label !== "hang" && label !== "starved")) return undefined;
  return () => askWhy(who, { kind: "Waiting", line: place?.line ?? null }, tick);
}

/** The same for the end of an act that failed or was cut short. */
export function askAboutEnd({ who, subject, end, outcome }: RunEvent): (() => unknown) | undefined {
  if (!who || !subject || end === null || outcome === "Done") return undefined;
  return () => askWhy(who, { kind: "Stopped", subject }, end);
}
