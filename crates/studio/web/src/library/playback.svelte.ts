/** The clock of a demo. The server only answers for the ticks that are drawn. */

import type { DemoReel } from "../protocol";

/** How much faster time passes while nothing happens. */
const HASTE = 12;
/** The quiet before and after each line that is played at its own pace. */
const MARGIN_MS = 1000;
/** A tab that was in the background goes on where it was. */
const LONGEST_FRAME_MS = 250;

export class Playback {
  isPlaying = $state(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  /** In ticks, with a fraction. */
  #position = $state(1);
  /** How many ticks have been played. */
  readonly tick = $derived(Math.floor(this.#position));
  readonly #reel: DemoReel;

  /** It runs for as long as the calling component is shown. */
  constructor(reel: DemoReel) {
    this.#reel = reel;
    $effect(() => {
      if (!this.isPlaying) return;
      let last = performance.now();
      const onFrame = () => {
        const now = performance.now();
        this.#advance(Math.min(now - last, LONGEST_FRAME_MS));
        [last, frame] = [now, requestAnimationFrame(onFrame)];
      };
      let frame = requestAnimationFrame(onFrame);
      return () => cancelAnimationFrame(frame);
    });
  }

  get isOver(): boolean {
    return this.tick >= this.#reel.length;
  }

  /** Whether nothing happens around this tick. */
  get isInLull(): boolean {
    const margin = MARGIN_MS / this.#reel.tick_ms;
    const { lines } = this.#reel;
    const isNear = (from: number, to: number) =>
      from - margin <= this.tick && this.tick <= to + margin;
    return !lines.some((it) => isNear(it.tick, it.until));
  }

  seek(tick: number): void {
    this.#position = Math.max(1, Math.min(tick, this.#reel.length));
  }

  restart(): void {
    this.seek(1);
    this.isPlaying = true;
  }

  toggle(): void {
    if (this.isOver) this.restart();
    else this.isPlaying = !this.isPlaying;
  }

  #advance(ms: number): void {
    const hurried = this.isInLull ? Math.min(ms * HASTE, MARGIN_MS) : ms;
    this.seek(this.#position + hurried / this.#reel.tick_ms);
    if (this.isOver) this.isPlaying = false;
  }
}

/** As a screenplay has it: `0:04.2`. */
export function timeOf(tick: number, { tick_ms }: DemoReel): string {
  const tenths = Math.floor((tick * tick_ms) / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
