/** How the whole page reads and changes the project's files. Each function rejects with a `Refusal`. */

import { SvelteMap } from "svelte/reactivity";

import { call, Refusal } from "../shell/connection.svelte";
import { reporting, toast } from "../shell/toasts.svelte";
import { differences, withLineFeeds } from "./differences";
import { Document } from "./document.svelte";
import { history } from "./history.svelte";
import { listed, projectId } from "./listing";
import { startOf, tabs } from "./tabs.svelte";

export type Change = (text: string) => Promise<string> | string;

/** How often a change is made anew because the text moved while it was being worked out. */
const MOST_TRIES = 20;

/** The documents that this tab has needed, by path. One stays if its file goes, for the history. */
export const documents = new SvelteMap<string, Document>();

let queue: Promise<unknown> = Promise.resolve();

/** Changes and undos happen one at a time, in the order they were asked for. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export async function load(path: string): Promise<Document> {
  const known = documents.get(path);
  if (known && (known.isReadOnly || known.keeper || listed(path))) return known;
  const project = projectId();
  const file = await call("ReadFile", { path });
  if (project !== projectId()) throw new Refusal("another project has been opened");
  const document = documents.get(path) ?? new Document(path, file);
  documents.set(path, document);
  void document.sync();
  return document;
}

/** A file's text, unsaved edits included. Its lines end in `\n`. */
export async function readFile(path: string): Promise<string> {
  await queue;
  const document = await load(path);
  await document.sync();
  return String(document.text);
}

/**
 * Changes a file as typing would. `change` may be called again if the text moves meanwhile. The
 * label completes "Undid …". Once it resolves, the server has the text, if it can be reached.
 */
export function transform(path: string, change: Change, label: string): Promise<void> {
  return transformAll({ [path]: change }, label);
}

/** Changes several files, all or none, as one step of the history. */
export function transformAll(changes: Record<string, Change>, label: string): Promise<void> {
  return inTurn(async () => {
    const work = await Promise.all(
      Object.entries(changes).map(async ([path, change]) => ({
        document: await editable(path),
        change,
      })),
    );
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const results = await Promise.all(
        work.map(async ({ document, change }) => {
          const before = document.text;
          return { document, before, after: withLineFeeds(await change(String(before))) };
        }),
      );
      if (results.some((it) => it.document.text !== it.before)) continue;
      const edits = results
        .filter(({ before, after }) => String(before) !== after)
        .map(({ document, before, after }) => document.change(differences(String(before), after)));
      if (edits.length > 0) history.record({ label, edits });
      return syncAll();
    }
    throw new Refusal("the text kept changing; try again");
  });
}

async function editable(path: string): Promise<Document> {
  const document = await load(path);
  await document.sync();
  if (document.isReadOnly)
    throw new Refusal(`${path} is not the project's own, so it is read-only`);
  if (listed(path)?.rivals.length) {
    throw new Refusal(`${path} has two versions; choose one in Write first`);
  }
  return document;
}

export async function syncAll(): Promise<void> {
  await Promise.all([...documents.values()].map((it) => it.sync()));
}

/** Never writes over a file. */
export function createFile(path: string, text: string): Promise<void> {
  return inTurn(async () => {
    await call("CreateFile", { path, text });
    // The document of an earlier file of this name catches up first, so that undo finds it so.
    await syncAll();
    const { remove, restore } = trashing(path);
    history.record({ label: `creating ${path}`, undo: remove, redo: restore });
  });
}

export function deleteFile(path: string): Promise<void> {
  return inTurn(async () => {
    const { remove, restore } = trashing(path);
    await remove();
    history.record({ label: `deleting ${path}`, undo: restore, redo: remove });
  });
}

function trashing(path: string): Record<"remove" | "restore", () => Promise<void>> {
  let ticket = "";
  return {
    async remove() {
      await syncAll();
      ticket = await call("DeleteFile", { path });
    },
    async restore() {
      await call("RestoreFile", { path, ticket });
    },
  };
}

export function renameFile(from: string, to: string): Promise<void> {
  async function move(from: string, to: string): Promise<void> {
    await syncAll();
    await call("RenameFile", { from, to });
    followRename(from, to);
  }
  return inTurn(async () => {
    await move(from, to);
    const label = `renaming ${from} to ${to}`;
    history.record({ label, undo: () => move(to, from), redo: () => move(from, to) });
  });
}

export function followRename(from: string, to: string): void {
  const document = documents.get(from);
  if (document) {
    documents.delete(from);
    documents.set(to, document);
    document.path = to;
  }
  if (tabs.paths.includes(from)) tabs.rename(from, to);
}

/** Goes to Write, and shows a file. Lines count from 1. */
export function openFile(path: string, line?: number): void {
  tabs.show(path, line === undefined ? undefined : startOf(line));
}

export function undo(): Promise<void> {
  return travel("undo");
}

export function redo(): Promise<void> {
  return travel("redo");
}

/** It says what it did, unless that was typing which the author can see. */
async function travel(way: "undo" | "redo"): Promise<void> {
  await reporting(
    inTurn(async () => {
      const step = await history.travel(way);
      if (!step) return toast(`there is nothing to ${way}`);
      const isSeen = "edits" in step && step.isTyped && step.edits[0]?.document.view;
      if (!isSeen) toast(`${way === "undo" ? "undid" : "redid"} ${step.label}`);
    }),
  );
}
