import type { Picture, PictureFigure } from "../protocol";
import { between, clamp, turn } from "./geometry";

/** Pictures further apart than this in the scene's time have nothing to do with each other. */
const LONGEST_STEP_MS = 2000;
const GLIDE_MS = { least: 16, most: 500 };

/** Glides from what is on the screen to each new picture, in the time that the next should take. */
export class Tween {
  #picture: Picture | undefined;
  #before = new Map<string, PictureFigure>();
  #beforeMs = 0;
  #began = 0;
  #duration = 100;

  show(picture: Picture, isSmooth: boolean, now: number): void {
    const last = this.#picture;
    const step = picture.ms - (last?.ms ?? -Infinity);
    if (!isSmooth || step < 0 || step > LONGEST_STEP_MS) {
      this.#before.clear();
    } else if (last && step > 0) {
      const { figures, ms } = this.at(now) ?? last;
      [this.#before, this.#beforeMs] = [new Map(figures.map((it) => [it.name, it])), ms];
      // A little longer than the usual gap, as a figure that waits for a late picture stutters.
      const gap = (now - this.#began) * 1.15;
      if (gap < GLIDE_MS.most) this.#duration += (gap - this.#duration) * 0.3;
      [this.#began, this.#duration] = [now, Math.max(this.#duration, GLIDE_MS.least)];
    }
    this.#picture = picture;
  }

  isMoving(now: number): boolean {
    return this.#before.size > 0 && now < this.#began + this.#duration;
  }

  at(now: number): Picture | undefined {
    const picture = this.#picture;
    if (!picture || !this.isMoving(now)) return picture;
    const share = clamp((now - this.#began) / this.#duration, 0, 1);
    const figures = picture.figures.map((figure) => {
      const before = this.#before.get(figure.name) ?? figure;
      return {
        ...figure,
        at: between(before.at, figure.at, share),
        facing: before.facing + turn(before.facing, figure.facing) * share,
        gaze: before.gaze + turn(before.gaze, figure.gaze) * share,
      };
    });
    return { ...picture, figures, ms: this.#beforeMs + (picture.ms - this.#beforeMs) * share };
  }
}
