<!-- Places in the text, under the names of their files. -->
<script lang="ts">
  import Rows from "../ui/Rows.svelte";
  import type { Hit } from "./panels.svelte";
  import { tabs } from "./tabs.svelte";

  let { label, hits }: { label: string; hits: Hit[] } = $props();

  const rows = $derived(
    hits.flatMap((hit, index) => (hit.path === hits[index - 1]?.path ? [hit] : [hit.path, hit])),
  );
</script>

<Rows {label} count={rows.length}>
  {#snippet row(index)}
    {const entry = $derived(rows[index])}
    {#if typeof entry === "string"}
      <strong class="clipped" title={entry}>{entry}</strong>
    {:else if entry}
      {const [before, found, after] = $derived(entry.excerpt)}
      <button title={entry.excerpt.join("")} onclick={() => tabs.show(entry.path, entry.stretch)}>
        <span class="muted line">{entry.stretch.line}</span>
        <span class="before"><bdi>{before.replace(/ $/, "\u00a0")}</bdi></span>
        <mark class="clipped">{found}</mark>
        <span class="clipped after">{after}</span>
      </button>
    {/if}
  {/snippet}
</Rows>

<style>
  strong {
    padding-left: 4px;
    font-size: 12px;
    font-weight: 600;
  }

  button {
    display: flex;
    flex: 1;
    min-width: 0;
    font-size: 12px;
    line-height: 22px;
  }

  .line {
    flex: none;
    min-width: 26px;
    margin-right: 8px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .before,
  .after,
  mark {
    white-space: pre;
  }

  /* It is cut at its start, so that the match stays in view. */
  .before {
    min-width: 0;
    overflow: hidden;
    direction: rtl;
    text-overflow: ellipsis;
  }

  .after {
    flex: 1 0 24px;
  }

  mark {
    flex: none;
    max-width: 70%;
    border-radius: 3px;
    background: var(--warning-tint);
    color: inherit;
    font-weight: 600;
  }
</style>
