/** New rehearsals, and new characters and roles for them. */

import { news } from "../shell/connection.svelte";
import { createFile, readFile, transform } from "../write/documents.svelte";
import type { Director } from "./director.svelte";

const ROLES = "roles.abl";

/** What a new role starts with, besides the basic acts. */
export const TEMPLATES: Record<string, string[]> = {
  "Nothing but the basic acts": [],
  "Someone touchy": [
    "disposition Joy { threshold 3; }",
    "appraisal robbed on takeFrom(self, _) { desirability -7; praiseworthiness -7; }",
    'tendency scowl on Anger { act express("scowls"); }',
  ],
  "Someone grateful": [
    "appraisal treated on give(self, _) { desirability 5; praiseworthiness 4; }",
    'tendency thank on Gratitude from give(self, _) by Character giver { act say(giver, "Thank you."); }',
  ],
};

export async function addRole(role: string, members: string[] = []): Promise<void> {
  const lines = ["use std.acting;", "use std.mind;", ...members].map((it) => `    ${it}\n`);
  const entity = `behaving_entity ${role} {\n${lines.join("")}}\n`;
  if (!news("ProjectFiles")?.files.some((it) => it.path === ROLES))
    return createFile(ROLES, entity);
  return transform(ROLES, (text) => `${text.trimEnd()}\n\n${entity}`, `adding ${role}`);
}

/** The setting is a scene's name, or empty for a bare room, or null for that of the open rehearsal. */
export async function startRehearsal(
  director: Director,
  name: string,
  setting: string | null,
): Promise<void> {
  if (director.view?.roles.length === 0) await addRole("Extra");
  const { room } = director;
  if (setting === null && room) {
    const lines = (await readFile(room.path)).split("\n");
    return director.create(
      name,
      lines
        .filter((it) => !/^(#|at\s+[1-9])/.test(it))
        .join("\n")
        .trim() + "\n",
    );
  }
  const cast = setting ? `scene ${setting}` : "cast nobody";
  return director.create(name, `take 1\nset acting.isRehearsal = true\n${cast}\n`);
}
