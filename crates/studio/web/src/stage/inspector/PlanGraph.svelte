<!-- The steps of a plan, with an arrow from each to those that need it. -->
<script lang="ts">
  import type { Place, PlanGraph, PlanNode } from "../../protocol";
  import PlaceLink from "../../ui/PlaceLink.svelte";
  import { layOutPlan } from "./planLayout";

  const [LETTER, WIDEST, LINE] = [6.9, 230, 15];

  let { plan, goal }: { plan: PlanGraph; goal: { title: string; place: Place | null } } = $props();
  const id = $props.id();

  function noteOn({ is_under_way, is_hoped_for, chance, threatens }: PlanNode): string {
    const state = is_under_way
      ? is_hoped_for
        ? "waiting"
        : "under way"
      : is_hoped_for && "hoped for";
    const odds = chance < 1 && `${Math.round(chance * 100)}%`;
    return [state, odds, threatens.length > 0 && `threatens ${threatens.join(", ")}`]
      .filter(Boolean)
      .join(" · ");
  }

  const nodes = $derived([
    ...plan.steps.map((it) => ({
      ...it,
      note: noteOn(it),
      look: { hoped: it.is_hoped_for, running: it.is_under_way },
    })),
    { ...goal, note: "", look: { goal: true } },
  ]);
  const sizes = $derived(
    nodes.map(({ title, note }) => ({
      width: Math.min(WIDEST, Math.max(title.length * LETTER, note.length * 5.8) + 20),
      height: (note ? 2 : 1) * LINE + 10,
    })),
  );
  // A running scene sends the same plan at every tick, and laying it out is not cheap.
  const shape = $derived(JSON.stringify([sizes, plan.links]));
  const drawing = $derived(layOutPlan(...(JSON.parse(shape) as Parameters<typeof layOutPlan>)));
</script>

<div class="scroller">
  <div class="plan" style:width="{drawing.width}px" style:height="{drawing.height}px">
    <svg width={drawing.width} height={drawing.height} aria-hidden="true">
      <marker
        {id}
        viewBox="0 0 6 6"
        refX="6"
        refY="3"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path class="head" d="M0 0L6 3L0 6z" />
      </marker>
      {#each drawing.arrows as { path, label, x, y }, index (index)}
        <path class={["link", { order: !label }]} d={path} marker-end="url(#{id})" />
        <text {x} {y}>{label}</text>
      {/each}
    </svg>
    <ol aria-label="Plan for {goal.title}">
      {#each nodes as { title, place, note, look }, index (index)}
        {const box = $derived(drawing.boxes[index])}
        <li
          class={look}
          title="{title} {note}"
          style:left="{box?.x}px"
          style:top="{box?.y}px"
          style:width="{box?.width}px"
          style:height="{box?.height}px"
        >
          {#if place}<PlaceLink {place}>{title}</PlaceLink>{:else}{title}{/if}
          {#if note}<small class="clipped">{note}</small>{/if}
        </li>
      {/each}
    </ol>
  </div>
</div>

<style>
  .scroller {
    overflow-x: auto;
  }

  .plan {
    position: relative;
    margin: 0 auto;
  }

  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    position: absolute;
    display: grid;
    grid-template-columns: minmax(0, auto);
    place-content: center;
    justify-items: center;
    padding: 0 6px;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    line-height: 15px;
  }

  small {
    max-width: 100%;
    color: var(--muted);
    font-size: 11px;
  }

  .hoped {
    border-style: dashed;
  }

  .running {
    border-color: var(--good);
    background: var(--good-tint);
  }

  .goal {
    border-color: var(--accent);
    border-radius: 14px;
    background: var(--accent-tint);
  }

  .link {
    fill: none;
    stroke: var(--muted);
  }

  .order {
    stroke-dasharray: 3 3;
  }

  .head {
    fill: var(--muted);
  }

  text {
    fill: var(--muted);
    font: 10px var(--mono);
    paint-order: stroke;
    stroke: var(--surface);
    stroke-width: 5px;
    text-anchor: middle;
    dominant-baseline: central;
  }
</style>
