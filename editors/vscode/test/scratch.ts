import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder with these files that lasts for one test. Its name would trip a shell or a URI. */
export function scratch(files: Record<string, string>): (path?: string) => string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "enabl é $x; 100% ")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return (path = "") => join(folder, path);
}
