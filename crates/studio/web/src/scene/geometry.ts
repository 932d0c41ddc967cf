/** Points on the floor or the screen. Angles are in degrees clockwise from east. */

export type Xy = [number, number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const plus = (a: Xy, b: Xy): Xy => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Xy, b: Xy): Xy => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Xy, factor: number): Xy => [a[0] * factor, a[1] * factor];
export const between = (a: Xy, b: Xy, share = 0.5): Xy => plus(a, times(minus(b, a), share));
export const distance = (a: Xy, b: Xy): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function toward(degrees: number, length = 1): Xy {
  return [Math.cos(radians(degrees)) * length, Math.sin(radians(degrees)) * length];
}

export function angle(from: Xy, to: Xy): number {
  return (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
}

/** The shorter turn from one angle to another. */
export function turn(from: number, to: number): number {
  return ((((to - from) % 360) + 540) % 360) - 180;
}

export function sides(shape: Xy[]): [Xy, Xy][] {
  return shape.map((corner, index) => [corner, shape[index + 1] ?? shape[0] ?? corner]);
}

export function boundsOf(shape: Xy[]): [Xy, Xy] {
  const [xs, ys] = [shape.map((it) => it[0]), shape.map((it) => it[1])];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

export function nearestOn(at: Xy, from: Xy, to: Xy): Xy {
  const [along, offset] = [minus(to, from), minus(at, from)];
  const share = (along[0] * offset[0] + along[1] * offset[1]) / (along[0] ** 2 + along[1] ** 2);
  return between(from, to, clamp(share || 0, 0, 1));
}

export function contains(shape: Xy[], [x, y]: Xy): boolean {
  const crossed = sides(shape).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

/** How far a ray with a unit step goes before it meets a side. */
export function reach(from: Xy, step: Xy, [a, b]: [Xy, Xy]): number {
  const [sideX, sideY, x, y] = [b[0] - a[0], b[1] - a[1], a[0] - from[0], a[1] - from[1]];
  const cross = step[0] * sideY - step[1] * sideX;
  const [length, share] = [(x * sideY - y * sideX) / cross, (x * step[1] - y * step[0]) / cross];
  return length >= 0 && share >= 0 && share <= 1 ? length : Infinity;
}

export function boxAround([x, y]: Xy, width: number, height = width): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** The area that two boxes share. */
export function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return width > 0 && height > 0 ? width * height : 0;
}
