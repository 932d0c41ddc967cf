// Finds the enabl command. Nothing here needs VS Code, so that it can be tested alone.

import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";

export interface Surroundings {
  /** Where a relative path starts. */
  workspace: string | undefined;
  home: string;
  /** The variable PATH. */
  searchPath: string;
}

function isCommand(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function candidates(name: string, { workspace, home, searchPath }: Surroundings): string[] {
  const path = name
    .replace(/^~(?=[/\\])/, () => home)
    .replace("${workspaceFolder}", () => workspace ?? ".");
  if (isAbsolute(path)) return [path];
  if (/[/\\]/.test(path)) return workspace === undefined ? [] : [resolve(workspace, path)];
  // An editor that is started from the desktop often lacks cargo's folder in its PATH.
  const folders = [...searchPath.split(delimiter), join(home, ".cargo", "bin")];
  return folders.filter((folder) => isAbsolute(folder)).map((folder) => join(folder, path));
}

/** The absolute path of the command that the setting `enabl.path` names. Throws if there is none. */
export function locate(setting: string, surroundings: Surroundings): string {
  const name = setting.trim() || "enabl";
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  const paths = candidates(name, surroundings).flatMap((path) => endings.map((it) => path + it));
  const found = paths.find(isCommand);
  if (found !== undefined) return found;
  throw new Error(
    `ENABL cannot find the command "${name}". Install it by running ` +
      `"cargo install --locked --path crates/cli" in ENABL's source folder, or set enabl.path.`,
  );
}
