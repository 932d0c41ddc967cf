import type { Lens } from "../camera.svelte";
import type { Xy } from "../geometry";
import type { Inks } from "../inks";

export interface Stroke {
  ink: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

/** A canvas with the lens and the colours of one frame. It draws in pixels. */
export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly lens: Lens,
    readonly inks: Inks,
  ) {}

  /** Begins a path through places on the floor. */
  trace(shape: Xy[], isClosed = true): this {
    this.context.beginPath();
    return this.add(shape, isClosed);
  }

  add(shape: Xy[], isClosed = true): this {
    shape.forEach((at, index) => {
      const [x, y] = this.lens.toScreen(at);
      if (index === 0) this.context.moveTo(x, y);
      else this.context.lineTo(x, y);
    });
    if (isClosed) this.context.closePath();
    return this;
  }

  /** Begins a path through pixels. */
  line(...pixels: Xy[]): this {
    this.context.beginPath();
    for (const [x, y] of pixels) this.context.lineTo(x, y);
    return this;
  }

  circle([x, y]: Xy, radius: number): this {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  rounded(x: number, y: number, width: number, height: number, radius: number): this {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    return this;
  }

  fill(ink: string | CanvasGradient, alpha = 1): this {
    const { context } = this;
    context.fillStyle = ink;
    context.globalAlpha = alpha;
    context.fill();
    context.globalAlpha = 1;
    return this;
  }

  stroke({ ink, width = 1, dash, alpha = 1 }: Stroke): this {
    const { context } = this;
    context.strokeStyle = ink;
    context.lineWidth = width;
    context.globalAlpha = alpha;
    if (dash) context.setLineDash(dash);
    context.stroke();
    if (dash) context.setLineDash([]);
    context.globalAlpha = 1;
    return this;
  }

  /** Draws only inside the current path. */
  clipped(draw: () => void): void {
    this.context.save();
    this.context.clip();
    draw();
    this.context.restore();
  }

  /** Draws with the origin at a pixel, and `x` running along an angle in radians. */
  turned([x, y]: Xy, angle: number, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(angle);
    draw();
    this.context.restore();
  }

  /** Centred on a pixel. A halo keeps it readable over lines. */
  text(text: string, [x, y]: Xy, font: string, ink: string, halo?: string): void {
    const { context } = this;
    context.font = font;
    if (halo) {
      context.strokeStyle = halo;
      context.lineWidth = 3;
      context.strokeText(text, x, y);
    }
    context.fillStyle = ink;
    context.fillText(text, x, y);
  }
}
