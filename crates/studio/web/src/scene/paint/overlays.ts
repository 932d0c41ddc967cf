/** What is there but cannot be seen: sight, paths, affordances and influence. */

import type {
  AffordanceOverlay,
  FloorPlan,
  InfluenceOverlay,
  Picture,
  PictureFigure,
  SceneOverlays,
  SightOverlay,
} from "../../protocol";
import { distance, minus, nearestOn, plus, reach, sides, toward, type Xy } from "../geometry";
import { inkOf } from "../inks";
import type { Brush } from "./brush";

/** The theme's colour of each kind of influence, in order. */
export const INFLUENCE_TONES = ["danger", "teal", "plum", "warning"] as const;

const DEGREES_A_RAY = 0.75;
const FARTHEST_METRES = 500;

const stains = new WeakMap<InfluenceOverlay, { ink: string; image: OffscreenCanvas }>();

export function paintOverlays(
  brush: Brush,
  { influences, sights, affordances, paths }: SceneOverlays,
  floor: FloorPlan | null,
  picture: Picture,
): void {
  const figures = new Map(picture.figures.map((it) => [it.name, it]));
  const paintFields = () => {
    influences.forEach((it, index) => {
      paintInfluence(brush, it, brush.inks[INFLUENCE_TONES[index] ?? "danger"]);
    });
    for (const affordance of affordances) paintAffordance(brush, affordance);
  };
  if (floor) brush.trace(floor.outline).clipped(paintFields);
  else paintFields();
  const screens = floor && sights.length > 0 ? screensOf(floor, picture.closed_doors) : [];
  for (const sight of sights) {
    const figure = figures.get(sight.who);
    if (figure) paintSight(brush, figure, sight, screens);
  }
  for (const { who, corners } of paths) {
    const [figure, end] = [figures.get(who), corners.at(-1)];
    if (!figure || !end) continue;
    const [ink, width] = [inkOf(brush.inks, figure), figure.role === "Extra" ? 1 : 2];
    brush.trace([figure.at, ...corners], false).stroke({ ink, width, dash: [width, width * 2.5] });
    brush.circle(brush.lens.toScreen(end), 2 + width).stroke({ ink, width: width * 0.75 });
  }
}

/** The sides that block sight. */
function screensOf(floor: FloorPlan, closedDoors: string[]): [Xy, Xy][] {
  const tall = floor.obstacles.filter((it) => !it.is_low).map((it) => it.shape);
  const doors = floor.doors.filter((it) => closedDoors.includes(it.name));
  return [floor.outline, ...floor.walls, ...tall, ...doors.map((it) => [it.from, it.to])].flatMap(
    sides,
  );
}

function paintSight(brush: Brush, figure: PictureFigure, sight: SightOverlay, all: [Xy, Xy][]) {
  const { at } = figure;
  const [degrees, far] = [Math.min(sight.degrees, 360), Math.min(sight.reach, FARTHEST_METRES)];
  const screens = all.filter((side) => distance(at, nearestOn(at, ...side)) < far);
  const rays = Math.max(1, Math.ceil(degrees / DEGREES_A_RAY));
  const rim = Array.from({ length: rays + 1 }, (_, ray) => {
    const heading = figure.gaze + degrees * (ray / rays - 0.5);
    const step = toward(heading);
    const length = screens.reduce((least, side) => Math.min(least, reach(at, step, side)), far);
    return plus(at, toward(heading, length));
  });
  const ink = inkOf(brush.inks, figure);
  brush.trace([at, ...rim]).fill(ink, 0.09);
  brush.stroke({ ink, alpha: 0.3 });
}

function paintAffordance(brush: Brush, { at, action, detection, claimant }: AffordanceOverlay) {
  const { lens, inks } = brush;
  const pixel = lens.toScreen(at);
  const radius = (metres: number) => Math.min(metres, FARTHEST_METRES) * lens.scale;
  if (!lens.shows(pixel, radius(detection))) return;
  brush.circle(pixel, radius(detection)).stroke({ ink: inks.teal, alpha: 0.3 });
  brush.circle(pixel, radius(action)).fill(inks.teal, claimant ? 0.3 : 0.12);
  brush.stroke({ ink: inks.teal, alpha: 0.8 });
}

function paintInfluence(brush: Brush, influence: InfluenceOverlay, ink: string): void {
  if (stains.get(influence)?.ink !== ink)
    stains.set(influence, { ink, image: stain(influence, ink) });
  const image = stains.get(influence)?.image;
  const low = brush.lens.toScreen(influence.bounds[0]);
  const size = minus(brush.lens.toScreen(influence.bounds[1]), low);
  if (image) brush.context.drawImage(image, ...low, ...size);
}

/** A pixel for each cell, which the browser smooths as it enlarges them. */
function stain({ columns, values, strength }: InfluenceOverlay, ink: string): OffscreenCanvas {
  const image = new OffscreenCanvas(columns, values.length / columns);
  const context = image.getContext("2d");
  if (!context) return image;
  const pixels = context.createImageData(image.width, image.height);
  values.forEach((value, cell) => {
    pixels.data[cell * 4 + 3] = Math.min(Math.abs(value) / strength, 1.4) * 130;
  });
  context.putImageData(pixels, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = ink;
  context.fillRect(0, 0, image.width, image.height);
  return image;
}
