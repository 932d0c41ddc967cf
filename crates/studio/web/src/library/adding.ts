/** Adds modules and idioms to the project, as edits that can be undone. */

import type { UsePlan } from "../protocol";
import { call } from "../shell/connection.svelte";
import { toast } from "../shell/toasts.svelte";
import { createFile, openFile, readFile, syncAll, transform } from "../write/documents.svelte";
import { listed } from "../write/listing";

export async function planUse(module: string): Promise<UsePlan> {
  await syncAll();
  return call("PlanUse", { module });
}

export async function addUses({ path, modules }: UsePlan): Promise<void> {
  const [module, stage] = modules;
  await transform(path, (text) => call("AddUses", { text, modules }), `adding ${module}`);
  const lines = (await readFile(path)).split("\n");
  const line = lines.findIndex((it) => it.includes(`use ${module};`)) + 1;
  const beside = stage ? `, and ${stage} to meet its needs` : "";
  toast(`added ${module} to ${path}${beside}`, "good", {
    label: "Open",
    run: () => openFile(path, line || undefined),
  });
}

/** The order leaves a project that plays as before after each step, and so after each undo. */
export async function addIdiom(idiom: string, name: string): Promise<void> {
  await syncAll();
  const { files, default_scene: scene } = await call("PlanIdiom", { idiom, name });
  const [code, take] = [files[0], files.at(-1)];
  if (!code || !take) return;
  for (const { path, text } of files.slice(1, -1)) await createFile(path, text);
  if (scene) {
    const label = `naming ${scene} as the default scene`;
    await transform("enabl.toml", (text) => call("NameDefaultScene", { text, scene }), label);
  }
  for (const { path, text } of [code, take]) await createFile(path, text);
  const note = scene ? `. enabl.toml now names ${scene}, so that it stays the default scene` : "";
  toast(`created ${files.map((it) => it.path).join(", ")}${note}`, "good", {
    label: "Open",
    run: () => openFile(code.path),
  });
}

/** A name for an idiom's files that the project does not have yet. */
export function freeName(idiom: string): string {
  const stem = idiom.replaceAll("-", "_");
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}_${number}`;
    if (!listed(`${name}.abl`) && !listed(`takes/${name}.take`)) return name;
  }
}
