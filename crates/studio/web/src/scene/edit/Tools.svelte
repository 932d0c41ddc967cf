<script lang="ts">
  import BrickWall from "@lucide/svelte/icons/brick-wall";
  import DoorOpen from "@lucide/svelte/icons/door-open";
  import MapPin from "@lucide/svelte/icons/map-pin";
  import MousePointer2 from "@lucide/svelte/icons/mouse-pointer-2";
  import Package from "@lucide/svelte/icons/package";
  import Square from "@lucide/svelte/icons/square";
  import SquareDashed from "@lucide/svelte/icons/square-dashed";
  import UserPlus from "@lucide/svelte/icons/user-plus";

  import Button from "../../ui/Button.svelte";
  import type { Icon } from "../../ui/icon";
  import type { Drafting, Tool } from "./drafting.svelte";

  const TOOLS: [Tool, string, Icon][] = [
    ["select", "Select and move", MousePointer2],
    ["wall", "Drag to draw a wall", BrickWall],
    ["door", "Click a wall for a door", DoorOpen],
    ["obstacle", "Drag to draw an obstacle", Square],
    ["region", "Drag to draw a region", SquareDashed],
    ["point", "Click to name a point", MapPin],
    ["prop", "Click to place a prop", Package],
    ["cast", "Click to place a character", UserPlus],
  ];

  let { drafting }: { drafting: Drafting } = $props();
  const hint = $derived(TOOLS.find(([tool]) => tool === drafting.tool)?.[1]);
</script>

{#if drafting.plan.value?.has_floor}
  {#each TOOLS as [tool, label, icon] (tool)}
    <Button
      {label}
      {icon}
      look="icon"
      pressed={drafting.tool === tool}
      onclick={() => (drafting.tool = tool)}
    />
  {/each}
  {#if drafting.tool === "select"}
    <select aria-label="Selected piece" bind:value={drafting.selectedKey}>
      <option value={null}>Nothing selected</option>
      {#each drafting.pieces as { key } (key)}<option value={key}>{key}</option>{/each}
    </select>
  {:else}
    <span class="muted clipped">{hint}</span>
  {/if}
{/if}

<style>
  select,
  span {
    margin-left: 8px;
  }
</style>
