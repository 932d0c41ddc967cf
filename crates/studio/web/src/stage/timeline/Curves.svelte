<!-- A row of the timeline with a character's emotions or its mood. -->
<script lang="ts">
  import type { Chart, Curve } from "../../protocol";
  import { toneOf } from "../inspector/valence";
  import type { Span } from "./span";

  const [HEIGHT, MARGIN, LETTER] = [35, 2, 5.6];

  let { who, chart, span, pixels }: { who: string; chart: Chart; span: Span; pixels: number } =
    $props();

  const least = $derived(chart.kind === "Mood" ? -10 : 0);
  const across = (tick: number) => ((tick - span.first) / span.ticks) * pixels;
  const down = (value: number) => MARGIN + ((10 - value) / (10 - least)) * (HEIGHT - 2 * MARGIN);

  /** It is lifted where an emotion is not felt. */
  function pathOf({ points }: Curve): string {
    const steps = points.map(([tick, value], index) => {
      const [x, before] = [across(tick), points[index - 1]?.[1]];
      const isLifted = before === undefined || (before === 0 && least === 0);
      return `${isLifted ? `M${x} ${down(before ?? value)}` : `H${x}`}V${down(value)}`;
    });
    return steps.join("");
  }

  /** At each peak, moved right past the labels that are there. */
  const labels = $derived.by(() => {
    const named = chart.curves.filter((it) => it.peak[1] !== 0);
    let taken = 0;
    return named
      .toSorted((a, b) => a.peak[0] - b.peak[0])
      .map(({ name, valence, peak: [tick, value] }) => {
        const text = least < 0 ? value.toFixed(1) : `${name} ${value.toFixed(1)}`;
        const x = Math.max(across(tick) + 4, taken);
        taken = x + text.length * LETTER + 6;
        return { text, x, y: least < 0 && value > 0 ? HEIGHT - 5 : 10, tone: toneOf(valence) };
      });
  });
</script>

<div class="label muted">{chart.kind.toLowerCase()}</div>
<svg
  role="img"
  aria-label="{chart.kind} of {who}: {labels.map((it) => it.text).join(', ') || 'none'}"
>
  {#if least < 0}<path class="zero" d="M0 {down(0)}H{pixels}" />{/if}
  {#each chart.curves as curve (curve.name)}
    <path d={pathOf(curve)} style:stroke="var(--{toneOf(curve.valence)})">
      <title>{curve.name}</title>
    </path>
  {/each}
  {#each labels as { text, x, y, tone } (text)}<text {x} {y} style:fill="var(--{tone})">
      {text}
    </text>{/each}
</svg>

<style>
  .label {
    flex: 0 0 calc(var(--label) - 14px);
    padding-left: 32px;
  }

  svg {
    flex: 1;
    min-width: 0;
    height: 36px;
    border-bottom: 1px solid var(--line);
  }

  path {
    fill: none;
    stroke-width: 1.5;
    stroke-linejoin: round;
  }

  .zero {
    stroke: var(--line-strong);
    stroke-width: 1;
    stroke-dasharray: 2 3;
  }

  text {
    font-size: 10px;
    font-weight: 600;
    paint-order: stroke;
    stroke: var(--surface);
    stroke-width: 3px;
  }
</style>
