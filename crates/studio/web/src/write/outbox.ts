/** Edits that the server does not have safely yet, kept where they outlive the tab. */

import { call, Refusal } from "../shell/connection.svelte";

export interface Unsent {
  project: string;
  path: string;
  /** The version that the first text was made from. */
  base: string;
  /** Oldest first. Any but the last may have reached the server without an answer coming back. */
  texts: string[];
}

const PREFIX = "enabl.unsent.1.";

/** Tells this tab's edits from those of others. */
export const TAB = crypto.randomUUID();

function keyOf(project: string, path: string): string {
  return `${PREFIX}${project}.${TAB}.${path}`;
}

/** Says whether the browser had room. */
export function keep(unsent: Unsent): boolean {
  try {
    localStorage.setItem(keyOf(unsent.project, unsent.path), JSON.stringify(unsent));
    return true;
  } catch {
    return false;
  }
}

export function forget(project: string, path: string): void {
  try {
    localStorage.removeItem(keyOf(project, path));
  } catch {
    // A browser that forbids storage has kept nothing.
  }
}

/**
 * Goes to a studio on another port, whose page cannot see this one's storage. The window's name
 * goes along.
 */
export function handOver(address: string, unsent: Unsent[]): void {
  if (new URL(address).origin !== location.origin) window.name = PREFIX + JSON.stringify(unsent);
  location.assign(address);
}

/**
 * Sends what closed tabs and earlier launches left unsent, and returns the paths of its files. The
 * documents that this tab has `held` see to their own.
 */
export async function sendLeftovers(project: string, held: string[]): Promise<string[]> {
  const paths = [];
  for (const { unsent, remove } of [...stored(project, held), ...handedOver(project)]) {
    try {
      if (await send(unsent)) remove();
      paths.push(unsent.path);
    } catch (error) {
      // It stays for another time.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return paths;
}

async function send({ project, path, base, texts }: Unsent): Promise<boolean> {
  const tab = crypto.randomUUID();
  let isSafe = false;
  for (const text of texts) {
    const receipt = await call("EditFile", { project, tab, path, base, text });
    [base, isSafe] = [receipt.version ?? base, receipt.is_drafted];
  }
  return isSafe;
}

interface Leftover {
  unsent: Unsent;
  remove: () => void;
}

function stored(project: string, held: string[]): Leftover[] {
  try {
    const own = held.map((path) => keyOf(project, path));
    const isLeft = (key: string) => key.startsWith(PREFIX + project) && !own.includes(key);
    return Object.keys(localStorage)
      .filter(isLeft)
      .flatMap((key) =>
        parse(`[${localStorage.getItem(key)}]`).map((unsent) => ({
          unsent,
          remove: () => localStorage.removeItem(key),
        })),
      );
  } catch {
    return [];
  }
}

function handedOver(project: string): Leftover[] {
  if (!window.name.startsWith(PREFIX)) return [];
  let left = parse(window.name.slice(PREFIX.length));
  const remove = (sent: Unsent) => {
    left = left.filter((it) => it !== sent);
    window.name = left.length > 0 ? PREFIX + JSON.stringify(left) : "";
  };
  const own = left.filter((it) => it.project === project);
  return own.map((unsent) => ({ unsent, remove: () => remove(unsent) }));
}

function parse(json: string): Unsent[] {
  try {
    return (JSON.parse(json) as Unsent[]).filter((it) => Array.isArray(it.texts));
  } catch {
    return [];
  }
}
