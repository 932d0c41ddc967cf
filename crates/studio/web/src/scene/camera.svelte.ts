import { between, clamp, minus, plus, times, type Xy } from "./geometry";

/** In pixels to the metre. */
const SCALES = { least: 0.1, mostFitted: 72, most: 400 };

/** How the floor lies on the screen at one instant. */
export class Lens {
  constructor(
    readonly middle: Xy,
    readonly scale: number,
    readonly width: number,
    readonly height: number,
  ) {}

  toScreen(at: Xy): Xy {
    return [
      (at[0] - this.middle[0]) * this.scale + this.width / 2,
      (at[1] - this.middle[1]) * this.scale + this.height / 2,
    ];
  }

  toFloor(pixel: Xy): Xy {
    return plus(
      this.middle,
      times(minus(pixel, [this.width / 2, this.height / 2]), 1 / this.scale),
    );
  }

  shows([x, y]: Xy, margin = 0): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}

/** It fits the floor until the author moves it. */
export class Camera {
  width = $state(0);
  height = $state(0);
  margin = $state(0);
  bounds = $state.raw<[Xy, Xy]>([
    [0, 0],
    [1, 1],
  ]);
  /** The name of the character that it keeps in the middle. */
  followed = $state<string | null>(null);
  #chosen = $state.raw<{ middle: Xy; scale: number }>();

  readonly lens = $derived.by(() => {
    const { middle, scale } = this.#chosen ?? this.#fitted();
    return new Lens(middle, scale, this.width, this.height);
  });

  get isFitted(): boolean {
    return !this.#chosen;
  }

  fit(): void {
    [this.#chosen, this.followed] = [undefined, null];
  }

  lookAt(middle: Xy, scale = this.lens.scale): void {
    this.#chosen = { middle, scale };
  }

  pan(pixels: Xy): void {
    this.followed = null;
    this.lookAt(minus(this.lens.middle, times(pixels, 1 / this.lens.scale)));
  }

  /** What is at the pixel stays there. */
  zoom(factor: number, pixel?: Xy): void {
    const { lens } = this;
    const scale = clamp(lens.scale * factor, SCALES.least, SCALES.most);
    const pivot = pixel && !this.followed ? lens.toFloor(pixel) : lens.middle;
    this.lookAt(between(pivot, lens.middle, lens.scale / scale), scale);
  }

  #fitted(): { middle: Xy; scale: number } {
    const [low, high] = this.bounds;
    const [across, down] = minus(high, low);
    const room = 2 * this.margin;
    const scale = Math.min((this.width - room) / across, (this.height - room) / down);
    return { middle: between(low, high), scale: clamp(scale, SCALES.least, SCALES.mostFitted) };
  }
}
