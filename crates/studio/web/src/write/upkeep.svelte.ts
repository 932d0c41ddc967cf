/** Keeps this tab's documents in step with the server, whichever workspace is shown. */

import { untrack } from "svelte";

import type { ListedFile } from "../protocol";
import { call, connection, news } from "../shell/connection.svelte";
import { preference } from "../shell/preferences.svelte";
import { reporting, toast } from "../shell/toasts.svelte";
import { documents, followRename, openFile, syncAll } from "./documents.svelte";
import { history } from "./history.svelte";
import { extensionOf, listedFiles, projectId } from "./listing";
import { sendLeftovers } from "./outbox";
import { panels } from "./panels.svelte";
import { tabs } from "./tabs.svelte";

/** Runs for as long as the calling component is shown. */
export function keepDocumentsUp(): void {
  const project = $derived(projectId());
  const kept = $derived(preference(`tabs.${project}`, { paths: [""], active: "" }));
  let before: ListedFile[] = [];

  $effect.pre(() => {
    void project;
    untrack(() => {
      before = listedFiles();
      const paths = before.map((it) => it.path);
      const open = paths.filter((it) => kept.value.paths?.includes(it));
      if (open.length === 0) open.push(...firstSource(paths));
      tabs.reset(open, open.find((it) => it === kept.value.active) ?? open[0] ?? null);
    });
    return () => {
      documents.clear();
      history.clear();
      panels.references = null;
    };
  });

  $effect(() => {
    const open = { paths: tabs.paths, active: tabs.active ?? "" };
    untrack(() => (kept.value = open));
  });

  $effect(() => {
    if (project && connection.status === "open") untrack(() => void recover(project));
  });

  $effect(() => {
    const files = listedFiles();
    if (connection.status !== "open") return;
    untrack(() => {
      notice(before, files);
      before = files;
      void syncAll();
    });
  });
}

/** The file to open on a first visit, if there is one. */
function firstSource(paths: string[]): string[] {
  const rank = (path: string) => (path === "main.abl" ? 0 : path.split("/").length);
  const sources = paths.filter((it) => extensionOf(it) === "abl");
  return sources.sort((a, b) => rank(a) - rank(b)).slice(0, 1);
}

async function recover(project: string): Promise<void> {
  const drafted = news("ProjectFiles")?.recovered ?? [];
  const all = [...drafted, ...(await sendLeftovers(project, [...documents.keys()]))];
  const paths = all.filter((it, index) => all.indexOf(it) === index);
  const [first] = paths;
  if (first === undefined) return;
  const action = { label: "Show", run: () => openFile(first) };
  toast(`recovered your unsaved edits to ${paths.join(", ")}`, "good", action);
  if (drafted.length > 0) await reporting(call("DismissRecovery", {}));
}

/** Tells of new trouble, and has the tabs follow files that were renamed or deleted. */
function notice(before: ListedFile[], after: ListedFile[]): void {
  const byPath = (files: ListedFile[]) => Object.fromEntries(files.map((it) => [it.path, it]));
  const [old, present] = [byPath(before), byPath(after)];
  for (const { path, failure, rivals } of after) {
    const action = { label: "Show", run: () => openFile(path) };
    if (documents.get(path)?.view) continue;
    if (failure && failure !== old[path]?.failure) {
      toast(`cannot save ${path}: ${failure}`, "danger", action);
    } else if (rivals.length > 0 && !old[path]?.rivals.length && tabs.active !== path) {
      toast(`${path} was changed in two places at once`, "danger", action);
    }
  }
  for (const { path, version } of before.filter((it) => !present[it.path])) {
    if (documents.get(path)?.keeper) continue;
    const heir = after.find((it) => it.version === version && !old[it.path]);
    if (heir) followRename(path, heir.path);
    else tabs.close(path);
  }
}
