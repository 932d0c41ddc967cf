/** Such as `0.4 s` or `2:05`. */
export function duration(ticks: number, tickMs: number): string {
  const seconds = (ticks * tickMs) / 1000;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")} min`;
}

/** The last tick that has been played, or how far into one it is, as a take writes that. */
export function position(ticks: number, cycles = 0): string {
  if (cycles > 0) return `tick ${ticks}:${cycles}`;
  return ticks === 0 ? "start" : `tick ${ticks - 1}`;
}
