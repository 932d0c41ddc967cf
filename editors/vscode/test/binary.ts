import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The root of the repository. */
export const repository = resolve(import.meta.dirname, "../../..");

function debugBuild(): string {
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"], {
    cwd: repository,
    encoding: "utf8",
  });
  const target = (JSON.parse(metadata) as { target_directory: string }).target_directory;
  return join(target, "debug", process.platform === "win32" ? "enabl.exe" : "enabl");
}

/** The `enabl` under test: the variable ENABL, or else cargo's debug build. */
export const binary = process.env.ENABL ? resolve(process.env.ENABL) : debugBuild();

if (!existsSync(binary)) {
  throw new Error(`${binary} does not exist. Run \`cargo build\`, or set ENABL.`);
}
