<!-- What an instance knows and does at the present tick, where that is not as in the baseline. -->
<script lang="ts">
  import Equal from "@lucide/svelte/icons/equal";

  import type { ComparedSide, DifferingValue, InstanceDifferences } from "../protocol";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Sided from "./Sided.svelte";

  const SORTS = { Fact: "facts", Variable: "variables", Behavior: "behaviors", Act: "acts" };

  let {
    differences,
    withLibrary = $bindable(),
  }: { differences: InstanceDifferences | undefined; withLibrary: boolean } = $props();
  const groups = $derived([
    ...Map.groupBy(differences?.rows ?? [], (it) => `${it.who ?? "World"} · ${SORTS[it.sort]}`),
  ]);
  const omitted = $derived(differences ? differences.count - differences.rows.length : 0);
</script>

{#snippet value(side: ComparedSide, it: DifferingValue | null)}
  {#if it}
    <Sided {side}>
      {#if it.place}<PlaceLink place={it.place}>{it.text}</PlaceLink>{:else}{it.text}{/if}
    </Sided>
  {/if}
{/snippet}

<label>
  <input type="checkbox" bind:checked={withLibrary} /> Count the library's own facts and behaviors
</label>
{#each groups as [title, rows] (title)}
  <h3 class="caption">{title}</h3>
  <div>
    {#each rows as row, index (index)}
      {@render value("Baseline", row.baseline)}
      {@render value("Instance", row.instance)}
    {/each}
  </div>
{:else}
  {#if differences}
    <Empty icon={Equal} title="Nothing differs at this tick">
      Play on, or go to the divergence.
    </Empty>
  {/if}
{/each}
{#if omitted > 0}<p class="muted">and {omitted} more</p>{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 4px;
    font-size: 12px;
  }
</style>
