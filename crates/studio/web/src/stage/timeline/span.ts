/** The ticks that the timeline has in view. */
export interface Span {
  first: number;
  ticks: number;
}

const LEAST_TICKS = 10;

/** The least of 1, 2, 5, 10, 20… that is at least this. */
export function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((it) => it * power).find((it) => it >= least) ?? least;
}

/** All of a run. It grows in leaps, so that the bars stand still while the run plays. */
export function whole(start: number, frontier: number): Span {
  const leaps = Math.ceil(Math.log(Math.max(frontier - start + 2, 100) / 100) / Math.log(1.3));
  return { first: start, ticks: Math.ceil(100 * 1.3 ** leaps) };
}

/** Keeps one tick where it is. Null once all of the run is in view. */
export function zoomed(span: Span, factor: number, around: number, all: Span): Span | null {
  const ticks = Math.max(LEAST_TICKS, span.ticks * factor);
  const first = around - ((around - span.first) * ticks) / span.ticks;
  return ticks >= all.ticks ? null : within({ first, ticks }, all);
}

export function within({ first, ticks }: Span, all: Span): Span {
  return { first: Math.max(all.first, Math.min(first, all.first + all.ticks - ticks)), ticks };
}
