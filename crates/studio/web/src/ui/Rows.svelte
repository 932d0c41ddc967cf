<!-- A list of rows of one height, of which only those in view are in the document. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    count: number;
    rowHeight?: number;
    /** The rows that are drawn, for a caller that fetches only those. */
    shown?: { from: number; to: number };
    row: Snippet<[index: number]>;
  }

  /** How many pixels beyond each edge are drawn, to be ready when they scroll in. */
  const MARGIN = 144;

  let { label, count, rowHeight = 24, shown = $bindable(), row }: Props = $props();
  let list: HTMLElement;
  let scrolled = $state(0);
  let height = $state(0);

  const from = $derived(Math.max(0, Math.floor((scrolled - MARGIN) / rowHeight)));
  const to = $derived(Math.ceil((scrolled + height + MARGIN) / rowHeight));
  const indexes = $derived(
    Array.from({ length: Math.min(to, count) - from }, (_, at) => from + at),
  );

  $effect(() => {
    shown = { from, to };
  });

  /** Scrolls just far enough to show a row. */
  export function reveal(index: number): void {
    const top = index * rowHeight;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight));
  }
</script>

<!-- What scrolls must be in reach of the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="rows"
  role="group"
  aria-label={label}
  tabindex="0"
  bind:this={list}
  bind:clientHeight={height}
  onscroll={() => (scrolled = list.scrollTop)}
>
  <div role="list" style:height="{count * rowHeight}px" style:padding-top="{from * rowHeight}px">
    {#each indexes as index (index)}
      <div role="listitem" style:height="{rowHeight}px">{@render row(index)}</div>
    {/each}
  </div>
</div>

<style>
  .rows {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
  }

  [role="listitem"] {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 8px;
    white-space: nowrap;
  }

  [role="listitem"]:hover {
    background: var(--sunken);
  }
</style>
