/** The server's list of the project's files. Reading it subscribes to it. */

import type { ListedFile } from "../protocol";
import { news } from "../shell/connection.svelte";

/** Empty if no project is open. */
export function projectId(): string {
  return news("ProjectFiles")?.project ?? "";
}

export function listedFiles(): ListedFile[] {
  return news("ProjectFiles")?.files ?? [];
}

export function listed(path: string): ListedFile | undefined {
  return listedFiles().find((it) => it.path === path);
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).pop() ?? path;
}

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
