<!-- Which goals pursue which, and what they test, add and claim. -->
<script lang="ts">
  import Database from "@lucide/svelte/icons/database";
  import KeyRound from "@lucide/svelte/icons/key-round";
  import Layers from "@lucide/svelte/icons/layers";
  import MousePointerClick from "@lucide/svelte/icons/mouse-pointer-click";
  import Target from "@lucide/svelte/icons/target";
  import Workflow from "@lucide/svelte/icons/workflow";

  import type { GraphNode } from "../protocol";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import Empty from "../ui/Empty.svelte";
  import type { Icon } from "../ui/icon";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import { BOX_HEIGHT, layOut } from "./layout";

  /** Laying out more would take long, and show a tangle. */
  const MOST_EDGES = 250;
  const LOOKS: Record<string, [Icon, string]> = {
    goal: [Target, "good"],
    fact: [Database, "warning"],
    resource: [KeyRound, "teal"],
    cue: [MousePointerClick, "accent"],
  };

  const uid = $props.id();
  const keyOf = ({ kind, name }: GraphNode) => `${kind} ${name}`;
  let withLibrary = $state(false);
  let focusKey = $state("");
  let hovered = $state<number>();
  const answer = live(
    "ShowGraph",
    () => ({ with_library: withLibrary }),
    () => news("Exploration")?.edits,
  );
  const nodes = $derived(answer.value?.nodes ?? []);
  const isLarge = $derived((answer.value?.edges.length ?? 0) > MOST_EDGES);
  const focus = $derived.by(() => {
    const index = nodes.findIndex((it) => keyOf(it) === focusKey);
    return index >= 0 ? index : isLarge ? 0 : null;
  });
  const focused = $derived(focus === null ? undefined : nodes[focus]);
  const drawing = $derived(
    answer.value && nodes.length > 0 ? layOut(answer.value, focus) : undefined,
  );

  function choose(event: Event, node: GraphNode): void {
    event.preventDefault();
    [focusKey, hovered] = [node === focused ? "" : keyOf(node), undefined];
  }
</script>

<div class="toolbar">
  <select
    aria-label="Around"
    value={focused ? keyOf(focused) : ""}
    onchange={(event) => (focusKey = event.currentTarget.value)}
  >
    <option value="" disabled={isLarge}>
      {isLarge ? "Too many to show at once" : "Everything"}
    </option>
    {#each Map.groupBy(nodes, (it) => it.kind) as [kind, group] (kind)}
      <optgroup label={kind}>
        {#each group as node, index (index)}<option value={keyOf(node)}>{node.name}</option>{/each}
      </optgroup>
    {/each}
  </select>
  {#if focused?.place}<PlaceLink place={focused.place} />{:else}<span class="muted clipped">
      Click a box to see only its neighbours.
    </span>{/if}
  <span class="spacer"></span>
  <label><input type="checkbox" bind:checked={withLibrary} /> The library's insides too</label>
</div>
{#if drawing}
  <div class="sheet">
    <svg role="group" aria-label="Dependency graph" width={drawing.width} height={drawing.height}>
      <marker
        id={uid}
        viewBox="0 0 6 6"
        refX="6"
        refY="3"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {#each drawing.arrows as { from, to, label, path, x, y }, index (index)}
        <path
          class={[
            "arrow",
            { near: from === hovered || to === hovered, test: label === "tested by" },
          ]}
          d={path}
          marker-end="url(#{uid})"
        />
        {#if focused}<text class="label" {x} y={y + 3}>{label}</text>{/if}
      {/each}
      {#each drawing.boxes as { index, x, y, width } (index)}
        {const node = $derived(nodes[index])}
        {#if node}
          {const [Glyph, tone] = $derived(LOOKS[node.kind] ?? [Layers, "plum"])}
          <a
            href="#explore"
            class={{ focused: index === focus, library: !node.is_own }}
            aria-label={keyOf(node)}
            onclick={(event) => choose(event, node)}
            onpointerenter={() => (hovered = index)}
            onpointerleave={() => (hovered = undefined)}
          >
            <title>{keyOf(node)}</title>
            <rect {x} {y} {width} height={BOX_HEIGHT} rx="6" />
            <g transform="translate({x + 8} {y + 6})"><Glyph size={12} color="var(--{tone})" /></g>
            <text x={x + 26} y={y + 16}>{node.name}</text>
          </a>
        {/if}
      {/each}
    </svg>
  </div>
{:else if answer.value || answer.refusal}
  <Empty icon={Workflow} title="There is no graph">
    {answer.refusal ?? "The program has no goal yet."}
  </Empty>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    white-space: nowrap;
  }

  .sheet {
    display: grid;
    flex: 1;
    place-content: safe center;
    min-height: 0;
    overflow: auto;
  }

  marker {
    fill: var(--muted);
  }

  .arrow {
    fill: none;
    stroke: var(--line-strong);
  }

  .test {
    stroke-dasharray: 4 3;
  }

  .near {
    stroke: var(--accent);
    stroke-width: 1.5;
  }

  rect {
    fill: var(--surface);
    stroke: var(--line-strong);
  }

  .library rect {
    fill: var(--hover);
    stroke: none;
  }

  .focused rect,
  a:hover rect {
    fill: var(--accent-tint);
    stroke: var(--accent);
  }

  text {
    fill: var(--text);
    font: 11px var(--mono);
  }

  .label {
    fill: var(--muted);
    stroke: var(--surface);
    stroke-width: 4;
    font: 10px var(--sans);
    text-anchor: middle;
    paint-order: stroke;
  }
</style>
