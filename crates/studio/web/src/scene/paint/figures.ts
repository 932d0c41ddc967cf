/** People, seen from above: shoulders, arms, and a head whose nose shows the gaze. */

import type { PictureFigure } from "../../protocol";
import type { Lens } from "../camera.svelte";
import { clamp, plus, radians, times, toward, turn, type Xy } from "../geometry";
import { inkOf } from "../inks";
import type { Brush } from "./brush";
import { paintTrinket } from "./floor";

/** With more than this many in view, nobody is drawn larger than life. */
const MOST_ENLARGED = 40;
const MOST_DETAILED = 150;
const SMALLEST_DETAILED = 5;
const STRIDE_MS = 900;

/** A figure in view, in pixels. */
export interface Sprite {
  figure: PictureFigure;
  pixel: Xy;
  radius: number;
  isSelected: boolean;
  isHighlighted: boolean;
}

export interface Emphasis {
  selected: string | null;
  highlighted: string[];
  compact: boolean;
}

/** Those in view, with the crowd first, as it goes underneath. */
export function spritesOf(lens: Lens, figures: PictureFigure[], emphasis: Emphasis): Sprite[] {
  const [extras, named]: [Sprite[], Sprite[]] = [[], []];
  const highlighted = new Set(emphasis.highlighted);
  for (const figure of figures) {
    const [pixel, radius] = [lens.toScreen(figure.at), Math.max(figure.radius * lens.scale, 1.5)];
    if (!lens.shows(pixel, radius * 2 + 12)) continue;
    const isSelected = figure.name === emphasis.selected;
    const sprite = {
      figure,
      pixel,
      radius,
      isSelected,
      isHighlighted: highlighted.has(figure.name),
    };
    (figure.role === "Extra" && !isSelected ? extras : named).push(sprite);
  }
  const least = emphasis.compact ? 7 : 10;
  for (const sprite of named) {
    const isEnlarged = named.length <= MOST_ENLARGED || sprite.isSelected;
    if (isEnlarged) sprite.radius = Math.max(sprite.radius, least);
  }
  if (extras.length <= MOST_ENLARGED) {
    for (const sprite of extras) sprite.radius = Math.max(sprite.radius, least * 0.6);
  }
  return [...extras, ...named];
}

export function paintFigures(brush: Brush, sprites: Sprite[], ms: number): void {
  const firstDetailed = sprites.length - MOST_DETAILED;
  const isDetailed = ({ radius, figure, isSelected }: Sprite, index: number) =>
    isSelected ||
    (radius >= SMALLEST_DETAILED &&
      (firstDetailed <= 0 || (figure.role !== "Extra" && index >= firstDetailed)));
  for (const sprite of sprites) paintRings(brush, sprite);
  paintDots(
    brush,
    sprites.filter((it, index) => !isDetailed(it, index)),
  );
  for (const sprite of sprites.filter(isDetailed)) paintFigure(brush, sprite, ms);
}

/** A drop that points the way it faces. One path for each colour keeps a crowd cheap. */
function paintDots(brush: Brush, sprites: Sprite[]): void {
  const { context, inks } = brush;
  for (const [ink, group] of Map.groupBy(sprites, (it) => inkOf(inks, it.figure))) {
    context.beginPath();
    for (const { pixel, radius, figure } of group) {
      const [facing, size] = [radians(figure.facing), radius * 0.85];
      context.moveTo(...plus(pixel, toward(figure.facing, size * 1.5)));
      context.arc(pixel[0], pixel[1], size, facing + 0.85, facing - 0.85);
    }
    brush.fill(ink);
  }
}

function paintRings(brush: Brush, { figure, pixel, radius, isSelected, isHighlighted }: Sprite) {
  const { inks } = brush;
  if (figure.fervor) {
    const [ink, share] = [
      figure.fervor < 0 ? inks.danger : inks.good,
      Math.abs(figure.fervor) / 10,
    ];
    brush.circle(pixel, radius * (1.3 + share * 0.7)).fill(ink, 0.1 + share * 0.25);
  }
  if (isHighlighted) {
    const isExtra = figure.role === "Extra";
    brush.circle(pixel, radius * 1.3 + (isExtra ? 1 : 4)).fill(inks.plum, 0.16);
    if (!isExtra) brush.stroke({ ink: inks.plum, width: 1.5, dash: [3, 3] });
  }
  if (isSelected) {
    brush.circle(pixel, radius * 1.3 + 3).fill(inks.accent, 0.14);
    brush.stroke({ ink: inks.accent, width: 1.5 });
  } else if (figure.role === "Player") {
    brush.circle(pixel, radius * 1.3 + 2).fill(inkOf(inks, figure), 0.14);
  }
}

function paintFigure(brush: Brush, { figure, pixel, radius }: Sprite, ms: number): void {
  const { context, inks } = brush;
  const ink = inkOf(inks, figure);
  const oval = (x: number, y: number, depth: number, width: number) => {
    context.beginPath();
    context.ellipse(x * radius, y * radius, depth * radius, width * radius, 0, 0, 2 * Math.PI);
    return brush;
  };
  const edge = { ink, width: Math.max(radius * 0.09, 1) };
  brush.circle(plus(pixel, [0, radius * 0.15]), radius * 0.95).fill(inks.shade, 0.4);
  brush.turned(pixel, radians(figure.facing), () => {
    const hands = handsOf(figure, ms);
    if (figure.posture === "Seated") {
      for (const side of [-0.3, 0.3]) oval(0.6, side, 0.55, 0.26).fill(ink, 0.7);
    }
    hands.forEach((hand, index) => {
      const shoulder: Xy = [0, (index === 0 ? -0.72 : 0.72) * radius];
      brush.line(shoulder, times(hand, radius)).stroke({ ink, width: radius * 0.36 });
      brush
        .circle(times(hand, radius), radius * 0.19)
        .fill(inks.head)
        .stroke(edge);
    });
    oval(-0.05, 0, 0.56, 0.98).fill(ink);
    if (figure.holding) {
      const at = plus(times(hands[figure.arms?.kind === "Pointing" ? 0 : 1], radius), [
        radius * 0.3,
        0,
      ]);
      paintTrinket(brush, at, Math.max(radius * 0.26, 3));
    }
    context.rotate(radians(turn(figure.facing, figure.gaze)));
    context.beginPath();
    context.moveTo(radius * 0.88, 0);
    context.arc(radius * 0.08, 0, radius * 0.5, 0.5, -0.5);
    context.closePath();
    brush.fill(inks.head).stroke(edge);
    // The hair, so that the face is the bright side.
    context.beginPath();
    context.arc(radius * 0.08, 0, radius * 0.5, 1.35, -1.35);
    context.quadraticCurveTo(-radius * 0.1, 0, radius * 0.19, radius * 0.49);
    brush.fill(ink).fill("black", 0.38);
  });
}

/** The left and the right, in radii, with `x` running ahead. */
function handsOf({ arms, facing, posture, holding, number }: PictureFigure, ms: number): [Xy, Xy] {
  const beat = Math.sin((ms / STRIDE_MS) * 2 * Math.PI + number);
  const swing = posture === "Walking" ? beat * 0.5 : 0;
  const left: Xy = [0.42 + swing, -0.86];
  if (!arms) return [left, holding ? [0.85, 0.62] : [0.42 - swing, 0.86]];
  if (arms.kind === "Gesturing") {
    return [
      [0.95, -1 - beat * 0.22],
      [0.95, 1 + beat * 0.22],
    ];
  }
  const aim = clamp(turn(facing, arms.toward ?? facing), -110, 150);
  return [left, plus([0, 0.55], toward(aim - 8, arms.kind === "Pointing" ? 2 : 1.5))];
}
