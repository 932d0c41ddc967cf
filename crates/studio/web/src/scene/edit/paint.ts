/** The selection, its handles, and what is being drawn. */

import type { PlanPiece } from "../../protocol";
import type { Lens } from "../camera.svelte";
import { boundsOf, distance, minus, plus, toward, type Xy } from "../geometry";
import type { Brush } from "../paint/brush";
import { font } from "../paint/type";
import { isArea, rim, type Shape } from "./shapes";

/** In pixels. */
const [HANDLE, KNOB_REACH] = [4, 30];

export interface Marks {
  hovered: Shape | undefined;
  selected: PlanPiece | undefined;
  /** What a drag would make of it. */
  ghost: (Shape & { facing?: number | null }) | undefined;
}

/** The pixel by which a character or a prop is turned. */
export function knob(
  lens: Lens,
  { kind, corners: [at], facing }: NonNullable<Marks["ghost"]>,
): Xy | undefined {
  if (!at || (kind !== "cast" && kind !== "prop")) return undefined;
  return plus(lens.toScreen(at), toward(facing ?? 0, Math.max(KNOB_REACH, lens.scale * 0.7)));
}

export function paintMarks(brush: Brush, { hovered, selected, ghost }: Marks): void {
  const { lens, inks } = brush;
  if (hovered && !ghost) trace(brush, hovered).stroke({ ink: inks.accent, width: 3, alpha: 0.35 });
  const shape = ghost ?? selected;
  const first = shape?.corners[0];
  if (!shape || !first) return;
  if (isArea(shape.kind) && shape.kind !== "outline") trace(brush, shape).fill(inks.accent, 0.1);
  trace(brush, shape).stroke({ ink: inks.accent, width: 2 });
  const turner = knob(lens, shape);
  if (turner) brush.line(lens.toScreen(first), turner).stroke({ ink: inks.accent, dash: [2, 3] });
  const corners = shape.corners.length > 1 ? rim(shape).map((it) => lens.toScreen(it)) : [];
  for (const pixel of turner ? [turner] : corners) {
    brush.circle(pixel, HANDLE).fill(inks.surface).stroke({ ink: inks.accent, width: 1.5 });
  }
  if (!ghost) return;
  const [low, high] = boundsOf(ghost.corners);
  const under = plus(lens.toScreen([(low[0] + high[0]) / 2, high[1]]), [0, 24]);
  brush.text(measure(ghost, low, high), under, font(11), inks.accent, inks.surface);
}

function trace(brush: Brush, shape: Shape): Brush {
  const [at, second] = shape.corners;
  if (!at || second) return brush.trace(rim(shape), isArea(shape.kind));
  return brush.circle(brush.lens.toScreen(at), Math.max(13, brush.lens.scale * 0.42));
}

function measure({ kind, corners }: Shape, low: Xy, high: Xy): string {
  const tidy = (metres: number) => Number(metres.toFixed(2));
  if (corners.length === 1) return `(${low.map(tidy).join(", ")})`;
  const isLine = corners.length === 2 && !isArea(kind);
  return `${isLine ? tidy(distance(low, high)) : minus(high, low).map(tidy).join(" × ")} m`;
}
