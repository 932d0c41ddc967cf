/** Picking places on the floor, for another panel. */

import type { Xy } from "./geometry";
import type { Brush } from "./paint/brush";
import { font } from "./paint/type";

/** How far off a click may be, in pixels. */
export const AIM_SLACK = 12;

export interface Aim {
  /** What can be picked. */
  targets: Xy[];
  /** What has been, in order. */
  picked: Xy[];
  /** The slack is in metres. */
  onpick: (at: Xy, slack: number) => void;
}

export function paintAim(brush: Brush, { targets, picked }: Aim): void {
  const { lens, inks } = brush;
  for (const at of targets) {
    brush.circle(lens.toScreen(at), 9).fill(inks.accent, 0.15).stroke({ ink: inks.accent });
  }
  brush.trace(picked, picked.length > 2).stroke({ ink: inks.accent, width: 2, dash: [6, 5] });
  picked.forEach((at, index) => {
    brush.circle(lens.toScreen(at), 9).fill(inks.accent);
    brush.text(String(index + 1), lens.toScreen(at), font(11), inks.surface);
  });
}
