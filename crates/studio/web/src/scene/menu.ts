/** What the player can do with whatever was clicked. */

import type { Picture } from "../protocol";
import { attempt } from "../shell/toasts.svelte";
import { giveAndPlay } from "../stage/run.svelte";
import type { MenuItem } from "../ui/menu";
import type { Xy } from "./geometry";

const MOST_CUES = 12;

/** `target` is the name of a character or a prop, or a place on the floor. */
export async function playerChoices(picture: Picture, target: string | Xy): Promise<MenuItem[]> {
  const isNamed = typeof target === "string";
  const menu = isNamed ? await attempt("ListCues", { search: "", about: target }) : undefined;
  const cues = (menu?.offers ?? []).slice(0, MOST_CUES);
  const items: MenuItem[] = cues.map((it) => ({
    title: it.label,
    run: () => giveAndPlay(it.line),
  }));
  const player = picture.figures.find((it) => it.role === "Player");
  if (!player || player.name === target) return items;
  const title = isNamed ? `Walk to ${target}` : "Walk here";
  return [...items, { title, isApart: true, run: () => walk(target) }];
}

async function walk(to: string | Xy): Promise<void> {
  if ((await attempt("Walk", { to })) !== undefined) await attempt("Play", {});
}
