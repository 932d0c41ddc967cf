// What running or debugging a file means. Nothing here needs VS Code.

import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";

/** The arguments of a launch that say what to run. */
export interface Target {
  program: string[];
  take?: string;
}

/** The nearest folder with an enabl.toml, from this one up. */
function projectAround(folder: string): string | undefined {
  if (existsSync(join(folder, "enabl.toml"))) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

function hasExtension(path: string, extension: string): boolean {
  return extname(path).toLowerCase() === extension;
}

/** A take with its project, or else with the .abl files beside it. */
export function targetOfTake(take: string): Required<Target> {
  const folder = dirname(take);
  const project = projectAround(folder);
  if (project !== undefined) return { program: [project], take };
  const beside = readdirSync(folder).filter((name) => hasExtension(name, ".abl"));
  if (beside.length === 0) {
    throw new Error(`${take} is in no project, and there is no .abl file beside it.`);
  }
  return { program: beside.sort().map((name) => join(folder, name)), take };
}

/** What F5 runs when there is no launch.json. */
export function targetOf(file: string | undefined, workspace: string | undefined): Target {
  if (file !== undefined && hasExtension(file, ".take")) return targetOfTake(file);
  const project = file === undefined ? undefined : projectAround(dirname(file));
  const loose = file !== undefined && hasExtension(file, ".abl") ? file : undefined;
  const program = project ?? loose ?? (workspace && projectAround(workspace));
  if (!program) throw new Error("Open an .abl or .take file, or a folder with an enabl.toml.");
  return { program: [program] };
}

/** The arguments of `enabl` that replay a take, or check its expectations. */
export function takeArguments(action: "run" | "test", take: string): string[] {
  const { program } = targetOfTake(take);
  return action === "run"
    ? ["run", ...program, "--take", take, "--transcript"]
    : ["test", ...program, take];
}
