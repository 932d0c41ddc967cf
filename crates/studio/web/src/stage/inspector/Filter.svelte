<script lang="ts">
  import type { Origin } from "../../protocol";
  import { LEVELS } from "../../ui/looks";
  import { panels } from "../panels.svelte";

  interface Props {
    modules: string[];
    /** Whether the library's idle managers can be told apart, as in a tree. */
    hidesIdle?: boolean;
  }

  let { modules, hidesIdle }: Props = $props();
  const { sieve } = panels;
  const origin = $derived.by(() => {
    if (sieve.origin.kind === "Module") return `:${sieve.origin.name}`;
    return sieve.origin.kind === "All" && !hidesIdle ? "Busy" : sieve.origin.kind;
  });

  function setOrigin(value: string): void {
    sieve.origin = value.startsWith(":")
      ? { kind: "Module", name: value.slice(1) }
      : ({ kind: value } as Origin);
  }
</script>

<div class="toolbar">
  <input type="search" aria-label="Search" placeholder="Search" bind:value={sieve.search} />
  <select
    aria-label="Module"
    value={origin}
    onchange={(event) => setOrigin(event.currentTarget.value)}
  >
    <option value="Busy">{hidesIdle ? "All but idle" : "All modules"}</option>
    {#if hidesIdle}<option value="All">Everything</option>{/if}
    <option value="Own">This project</option>
    {#each modules as name (name)}<option value=":{name}">{name}</option>{/each}
  </select>
  <select aria-label="Level" bind:value={sieve.level}>
    <option value={null}>Any level</option>
    {#each Object.keys(LEVELS) as level (level)}<option>{level}</option>{/each}
  </select>
</div>

<style>
  .toolbar {
    --control-height: 26px;
    font-size: 12px;
  }

  input {
    flex: 1;
    width: 0;
  }

  select {
    max-width: 104px;
  }
</style>
