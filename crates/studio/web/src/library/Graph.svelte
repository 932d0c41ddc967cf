<!-- What a module uses, and what uses it. -->
<script module lang="ts">
  /** Following a link replaces the page, and the focus should stay in the graph. */
  let wasFollowed = false;
</script>

<script lang="ts">
  import CircleQuestionMark from "@lucide/svelte/icons/circle-question-mark";
  import Folder from "@lucide/svelte/icons/folder";
  import Package from "@lucide/svelte/icons/package";

  import type { ListedModule } from "../protocol";
  import { navigation } from "../shell/navigation.svelte";
  import { LEVELS } from "../ui/looks";
  import { type Box, BOX_HEIGHT, curve, layOut, PROJECT } from "./layers";

  /** A wide graph shrinks to this share of its size, and then scrolls. */
  const LEAST_SCALE = 0.85;

  let { module, modules }: { module: ListedModule; modules: ListedModule[] } = $props();
  const uid = $props.id();
  const { boxes, arrows, width, height } = $derived(layOut(module, modules));
  const centre = $derived(boxes.find((it) => it.name === module.name));

  function lookOf({ name, module }: Box) {
    if (name === PROJECT) return { icon: Folder, tone: "good" };
    if (!module) return { icon: CircleQuestionMark, tone: "danger" };
    return module.level ? LEVELS[module.level] : { icon: Package, tone: "muted" };
  }

  function follow(event: MouseEvent, { name }: Box): void {
    event.preventDefault();
    const place = module.used_at[0];
    if (name === PROJECT && place) return navigation.showPlace(place);
    wasFollowed = true;
    navigation.showModule(name);
  }

  function takeFocus(graph: HTMLElement): void {
    if (wasFollowed) graph.focus({ preventScroll: true });
    wasFollowed = false;
  }
</script>

{#snippet face(box: Box)}
  {const { icon: Glyph, tone } = $derived(lookOf(box))}
  <rect x={box.x} y={box.y} width={box.width} height={BOX_HEIGHT} rx="7" />
  <g transform="translate({box.x + 8} {box.y + 7})"><Glyph size={12} color="var(--{tone})" /></g>
  <text x={box.x + 25} y={box.y + 17}>{box.name}</text>
{/snippet}

<div tabindex="-1" {@attach takeFocus}>
  {#if arrows.length === 0}
    <p class="muted">It uses no other module, and nothing uses it yet.</p>
  {:else}
    <svg
      role="group"
      aria-label="Dependency graph"
      viewBox="0 0 {width} {height}"
      style:width="clamp({width * LEAST_SCALE}px, 100%, {width}px)"
    >
      <marker id={uid} viewBox="0 0 6 6" refY="3" markerWidth="5" markerHeight="5">
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {#each arrows as arrow, index (index)}
        <path class="arrow" d={curve(arrow)} marker-end="url(#{uid})" />
      {/each}
      {#each boxes as box, index (index)}
        {#if box.name === module.name}
          <g class="centre">{@render face(box)}</g>
        {:else if box.module || box.name === PROJECT}
          {const relation = $derived(box.x < (centre?.x ?? 0) ? "Used by" : "Uses")}
          <a href="#library" aria-label="{relation} {box.name}" onclick={(it) => follow(it, box)}>
            {@render face(box)}
          </a>
        {:else}
          <g><title>No module has this name</title>{@render face(box)}</g>
        {/if}
      {/each}
    </svg>
  {/if}
</div>

<style>
  div {
    overflow-x: auto;
    outline: none;
  }

  svg {
    display: block;
  }

  rect {
    fill: var(--surface);
    stroke: var(--line-strong);
  }

  text {
    fill: var(--text);
    font: 11px var(--mono);
  }

  marker {
    fill: var(--muted);
  }

  .arrow {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.2;
  }

  .centre rect {
    fill: var(--accent-tint);
    stroke: var(--accent);
  }

  a {
    outline: none;
  }

  a:hover rect {
    fill: var(--hover);
  }

  a:focus-visible rect {
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
