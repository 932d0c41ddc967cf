<script lang="ts">
  import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";

  import { live } from "../../shell/live.svelte";
  import Empty from "../../ui/Empty.svelte";
  import { castRevision } from "../run.svelte";
  import TweakRow from "./TweakRow.svelte";

  let { who }: { who: string | null } = $props();
  const tweaks = live("ListTweaks", () => ({ who }), castRevision);

  /** The project's own come before those of modules, which have a dot. */
  const groups = $derived.by(() => {
    const all = tweaks.value ?? [];
    const sorted = all.toSorted(
      (a, b) => Number(a.title.includes(".")) - Number(b.title.includes(".")),
    );
    return [
      ...Map.groupBy(sorted, (it) => {
        const owner = it.owner ?? "The world";
        return it.title.includes(".") ? `${owner} · ${it.title.split(".")[0]}` : owner;
      }),
    ];
  });
</script>

{#if tweaks.value?.length === 0}
  <Empty icon={SlidersHorizontal} title="Nothing to tweak yet">
    One line makes a slider:<br /><code>tweak float patience = 4 in 1 .. 12;</code>
  </Empty>
{:else}
  <div>
    {#each groups as [title, members] (title)}
      <h2 class="caption">{title}</h2>
      {#each members as tweak (tweak.field.name)}<TweakRow {tweak} />{/each}
    {/each}
  </div>
{/if}

<style>
  div {
    flex: 1;
    padding: 0 8px 12px 12px;
    overflow: hidden auto;
  }

  h2 {
    margin: 14px 0 2px;
  }
</style>
