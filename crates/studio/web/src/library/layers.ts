/** Lays out the modules around one: those that use it to the left, and what it uses to the right. */

import type { ListedModule } from "../protocol";

export interface Box {
  name: string;
  /** None for the project itself, or for a module that is used but does not exist. */
  module: ListedModule | undefined;
  x: number;
  y: number;
  width: number;
}

export interface Layout {
  boxes: Box[];
  arrows: { from: Box; to: Box }[];
  width: number;
  height: number;
}

/** No module's name has a space. */
export const PROJECT = "this project";
export const BOX_HEIGHT = 26;

const ROW = 32;
const GAP = 34;
const MARGIN = 2;
/** Of the monospaced font at 11 px. */
const LETTER = 6.6;
const PADDING = 34;

export function layOut(centre: ListedModule, modules: ListedModule[]): Layout {
  const byName = new Map(modules.map((it) => [it.name, it]));
  const usesOf = (name: string) =>
    name === PROJECT
      ? modules.filter((it) => it.used_at.length > 0).map((it) => it.name)
      : (byName.get(name)?.uses ?? []);
  const users = [PROJECT, ...byName.keys()].filter(
    (it) => it !== centre.name && usesOf(it).includes(centre.name),
  );

  // Each module is drawn once, at its least distance, so no arrow passes through a box.
  const layers = users.length > 0 ? [users] : [];
  const seen = new Set([centre.name]);
  for (let layer = [centre.name]; layer.length > 0;) {
    layers.push(layer);
    layer = [...new Set(layer.flatMap(usesOf))].filter((it) => !seen.has(it));
    layer.forEach((it) => seen.add(it));
  }

  const rows = Math.max(...layers.map((it) => it.length));
  let x = MARGIN;
  const columns = layers.map((names) => {
    const width = Math.max(...names.map((it) => it.length)) * LETTER + PADDING;
    const top = MARGIN + ((rows - names.length) * ROW) / 2;
    const left = x;
    x += width + GAP;
    return names.map((name, row) => ({
      name,
      module: byName.get(name),
      x: left,
      y: top + row * ROW,
      width,
    }));
  });
  const arrows = columns.flatMap((column, at) =>
    column.flatMap((from) =>
      (columns[at + 1] ?? [])
        .filter((to) => usesOf(from.name).includes(to.name))
        .map((to) => ({ from, to })),
    ),
  );
  const height = (rows - 1) * ROW + BOX_HEIGHT + 2 * MARGIN;
  return { boxes: columns.flat(), arrows, width: x - GAP + MARGIN, height };
}

export function curve({ from, to }: Layout["arrows"][number]): string {
  const [x1, y1] = [from.x + from.width, from.y + BOX_HEIGHT / 2];
  const [x2, y2] = [to.x - 6, to.y + BOX_HEIGHT / 2];
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}
