<!-- Where an instance first decides otherwise than the baseline, and why. -->
<script lang="ts">
  import Equal from "@lucide/svelte/icons/equal";

  import type { InstanceCard, OneSidedLines } from "../protocol";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import Empty from "../ui/Empty.svelte";
  import Prose from "../ui/Prose.svelte";
  import TickLink from "../ui/TickLink.svelte";
  import Sided from "./Sided.svelte";

  let { card }: { card: InstanceCard } = $props();
  const answer = live(
    "ExplainDivergence",
    () => ({ id: card.id }),
    () => news("CompareBoard"),
  );
</script>

{#snippet sided(title: string, { lines, omitted }: OneSidedLines)}
  {#if lines.length > 0}
    <h3 class="caption">{title}</h3>
    <div>
      {#each lines as { side, tick, words }, index (index)}
        <Sided {side}>
          {#if tick !== null}<TickLink {tick} text={String(tick)} />{/if}
          {words}
        </Sided>
      {/each}
    </div>
    {#if omitted}<p class="muted">and {omitted} more</p>{/if}
  {/if}
{/snippet}

{#if answer.value}
  {const { ticks, parting, programs_differ, causes, afterwards } = $derived(answer.value)}
  {#if parting}
    <p>
      It first decides otherwise at <TickLink tick={parting.tick} />. The baseline is −, and this
      instance +.
    </p>
    <div>
      <Sided side="Baseline">{parting.baseline ?? "nothing more in this tick"}</Sided>
      <Sided side="Instance">{parting.instance ?? "nothing more in this tick"}</Sided>
    </div>
    <h3 class="caption">
      Why, in {parting.explained === "Baseline" ? "the baseline" : "this instance"}
    </h3>
    {#each parting.reasons as { depth, text, place }, index (index)}
      <p
        class={{ reason: depth > 0 }}
        style:margin-left="{Math.max(0, Math.min(depth, 6) - 1) * 11}px"
      >
        <Prose {text} {place} />
      </p>
    {/each}
  {:else}
    <Empty icon={Equal} title="No divergence">
      It decides as the baseline does for all {ticks} ticks that were compared.
    </Empty>
  {/if}
  {@render sided("What it was given", causes)}
  {#if programs_differ}<p class="muted">The two run different versions of the code.</p>{/if}
  {@render sided("What follows", afterwards)}
{:else}
  <p class="muted"><Prose text={answer.refusal ?? "Playing both runs through…"} /></p>
{/if}

<style>
  .reason {
    padding-left: 9px;
    border-left: 2px solid var(--line);
  }
</style>
