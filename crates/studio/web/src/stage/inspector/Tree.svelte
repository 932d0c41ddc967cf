<script lang="ts">
  import ListTree from "@lucide/svelte/icons/list-tree";

  import { live } from "../../shell/live.svelte";
  import Empty from "../../ui/Empty.svelte";
  import Rows from "../../ui/Rows.svelte";
  import { FIRST_ROWS, rowAt, toggled } from "../paging";
  import { panels } from "../panels.svelte";
  import { revision } from "../run.svelte";
  import Filter from "./Filter.svelte";
  import TreeRow from "./TreeRow.svelte";

  let { who }: { who: string } = $props();
  let rows = $state.raw(FIRST_ROWS);
  let collapsed = $state.raw<string[]>([]);

  const tree = live("ShowTree", () => ({ who, sieve: panels.sieve, collapsed, rows }), revision);
  const count = $derived(tree.value?.count ?? 0);
  const isFiltered = $derived.by(() => {
    const { search, origin, level } = panels.sieve;
    return Boolean(search || level || origin.kind === "Own" || origin.kind === "Module");
  });
  /** A deep tree is shifted left by what all the rows in view have in common. */
  const margin = $derived(
    Math.max(0, Math.min(...(tree.value?.rows.map((it) => it.depth) ?? [])) - 2),
  );
</script>

<Filter modules={tree.value?.modules ?? []} hidesIdle />
{#if tree.value && count === 0}
  <Empty icon={ListTree} title={isFiltered ? "Nothing matches" : `${who} is idle`}>
    {isFiltered
      ? "No behavior or step of the tree passes the filter."
      : panels.sieve.origin.kind === "Busy"
        ? "It has no act, and no behavior of this project’s, under way. “Everything” also shows the library’s managers."
        : "No behavior is under way at this tick."}
  </Empty>
{:else}
  <Rows label="Behavior tree of {who}" {count} bind:shown={rows}>
    {#snippet row(index)}
      {const it = $derived(rowAt(tree.value, index))}
      {#if it}
        <TreeRow
          {who}
          row={it}
          indent={it.depth - margin}
          isOpen={!collapsed.includes(it.key)}
          onfold={() => (collapsed = toggled(collapsed, it.key))}
        />
      {/if}
    {/snippet}
  </Rows>
{/if}
