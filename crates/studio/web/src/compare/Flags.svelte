<!-- What goes wrong in an instance, in its whole run. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";

  import type { InstanceCard } from "../protocol";
  import Badge from "../ui/Badge.svelte";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Prose from "../ui/Prose.svelte";
  import TickLink from "../ui/TickLink.svelte";
  import { FLAG_LOOKS } from "./flags";

  let { card }: { card: InstanceCard } = $props();
</script>

{#each card.flags as { kind, tick, who, message, detail, place, count }, index (index)}
  <article>
    <header>
      <Badge {...FLAG_LOOKS[kind]} />
      {#if who}<strong>{who}</strong>{/if}
      {#if tick !== null}<TickLink {tick} />{/if}
      {#if count > 1}<span class="muted">{count} times</span>{/if}
      <span class="spacer"></span>
      {#if place}<PlaceLink {place} />{/if}
    </header>
    <p><Prose text={message} {place} /></p>
    {#if detail}<p class="muted detail"><Prose text={detail} {place} /></p>{/if}
  </article>
{:else}
  <Empty
    icon={CircleCheck}
    title={card.is_appraised ? "Nothing goes wrong" : "Playing it through…"}
  >
    Errors, hangs and unmet expectations of its whole run are listed here.
  </Empty>
{/each}

<style>
  article {
    padding-bottom: 8px;
    border-bottom: 1px solid var(--line);
  }

  header {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-bottom: 4px;
    font-size: 12px;
    white-space: nowrap;
  }

  .detail {
    font-size: 12px;
    white-space: pre-line;
  }
</style>
