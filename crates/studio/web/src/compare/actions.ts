/** Ways to fill the grid. Each rejects with a `Refusal`. */

import type { InstanceCard, InstanceSettings, ReplaceInstances } from "../protocol";
import { call, news } from "../shell/connection.svelte";
import { navigation } from "../shell/navigation.svelte";
import { attempt, toast } from "../shell/toasts.svelte";

export const MOST_INSTANCES = 9;

export const PLAIN: InstanceSettings = {
  take: { kind: "None" },
  seed: null,
  code: null,
  tweaks: {},
};

/** The settings that play as the stage's run does. */
export async function stagedSettings(): Promise<InstanceSettings> {
  return { ...PLAIN, take: await call("CaptureStage", {}) };
}

/** Fills the grid anew, and offers to bring back what was there. */
export async function replace(grid: ReplaceInstances): Promise<void> {
  const { instances = [], baseline } = news("CompareBoard") ?? {};
  await call("ReplaceInstances", grid);
  if (instances.length === 0) return;
  const before = {
    instances: instances.map((it) => it.settings),
    baseline: instances.findIndex((it) => it.id === baseline),
  };
  const run = () => void attempt("ReplaceInstances", before);
  toast("the earlier instances are gone", "good", { label: "Undo", run });
}

/** Goes through the values of a tweak, or without one through seeds. */
export async function vary(settings: InstanceSettings, tweak: string | null): Promise<void> {
  await replace(await call("ListVariations", { settings, tweak }));
  navigation.workspace = "compare";
}

export async function varyTweak(name: string): Promise<void> {
  await vary(await stagedSettings(), name);
}

export async function compareTakes(paths: string[]): Promise<void> {
  const instances = paths.map((path) => ({ ...PLAIN, take: { kind: "File" as const, path } }));
  await call("ReplaceInstances", { instances, baseline: 0 });
}

export async function compareVersions(settings: InstanceSettings, pins: string[]): Promise<void> {
  const versions = [...pins.slice(1 - MOST_INSTANCES), null];
  await call("ReplaceInstances", {
    instances: versions.map((code) => ({ ...settings, code })),
    baseline: 0,
  });
}

/** The run that the stage had stays as a branch. */
export async function openOnStage({ id, title }: InstanceCard): Promise<void> {
  await call("StartRun", { take: null, scene: null, seed: null, ticks: 0 });
  await call("Seek", { ticks: await call("StageInstance", { id }) });
  navigation.workspace = "stage";
  toast(`the stage has the run of “${title}”, with its inputs`);
}
