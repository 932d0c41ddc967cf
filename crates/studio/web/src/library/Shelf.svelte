<!-- The list of modules and idioms, and its search. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import CornerDownRight from "@lucide/svelte/icons/corner-down-right";
  import Package from "@lucide/svelte/icons/package";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Shapes from "@lucide/svelte/icons/shapes";

  import type { LibraryListing } from "../protocol";
  import { offerCommands } from "../shell/commands.svelte";
  import Empty from "../ui/Empty.svelte";
  import { LEVELS } from "../ui/looks";
  import { type Entry, groupsOf, keyOf, show } from "./entries.svelte";

  let { listing, shown }: { listing: LibraryListing; shown: Entry } = $props();
  const uid = $props.id();
  let search: HTMLInputElement;
  let query = $state("");

  const groups = $derived(groupsOf(listing, query));
  const entries = $derived(groups.flatMap((it) => it.entries));
  const position = $derived(entries.findIndex((it) => keyOf(it) === keyOf(shown)));
  const idOf = (entry: Entry) => `${uid}-${entry.kind}-${entry.name}`;
  const shownId = $derived(idOf(shown));

  function onkeydown(event: KeyboardEvent): void {
    const next = {
      ArrowDown: position + 1,
      ArrowUp: position - 1,
      Enter: Math.max(position, 0),
      ...(event.target === search ? {} : { Home: 0, End: entries.length - 1 }),
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const entry = entries[next];
    if (entry) show(entry);
  }

  $effect(() => {
    document.getElementById(shownId)?.scrollIntoView({ block: "nearest" });
  });

  offerCommands(() => [{ title: "Search the library", keys: "/", run: () => search.select() }]);
</script>

<div class="toolbar">
  <input
    class="spacer"
    type="search"
    aria-label="Search the library"
    placeholder="Search, also for a goal"
    bind:this={search}
    bind:value={query}
    {onkeydown}
  />
</div>

{#if entries.length > 0}
  <div
    role="listbox"
    aria-label="Modules and idioms"
    aria-activedescendant={position >= 0 ? shownId : undefined}
    tabindex="0"
    {onkeydown}
  >
    {#each groups as { title, level, entries } (title)}
      {const Glyph = $derived(level ? LEVELS[level].icon : entries[0]?.module ? Package : Shapes)}
      <div role="group" aria-label={title}>
        <div class="caption" aria-hidden="true">
          <Glyph size={13} color="var(--{level ? LEVELS[level].tone : 'muted'})" />{title}
        </div>
        {#each entries as entry (entry.name)}
          {const module = $derived(entry.module)}
          <button
            id={idOf(entry)}
            role="option"
            tabindex="-1"
            title={entry.summary}
            aria-selected={idOf(entry) === shownId}
            onclick={() => show(entry)}
          >
            <span class="clipped spacer">{entry.name}</span>
            {#if module && !module.is_built_in}
              <small class="muted clipped">{module.origin}</small>
            {/if}
            {#if module?.used_at.length}
              <span class="mark" role="img" aria-label="in use" title="In use">
                <Check size={14} color="var(--good)" />
              </span>
            {:else if module?.is_in_use}
              <span class="mark" role="img" aria-label="used indirectly" title="Used indirectly">
                <CornerDownRight size={13} color="var(--muted)" />
              </span>
            {/if}
          </button>
        {/each}
      </div>
    {/each}
  </div>
{:else}
  <Empty icon={SearchX} title="Nothing matches">
    The search looks at names, summaries and ways in.
  </Empty>
{/if}

<style>
  [role="listbox"] {
    flex: 1;
    min-height: 0;
    padding: 0 6px 8px;
    overflow: auto;
  }

  .caption,
  button {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .caption {
    padding: 12px 8px 4px;
  }

  button {
    width: 100%;
    height: 26px;
    padding: 0 8px 0 27px;
    border-radius: var(--radius);
    outline: none;
    scroll-margin: 34px;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-selected="true"] {
    background: var(--accent-tint);
    color: var(--accent);
    font-weight: 500;
  }

  small {
    max-width: 40%;
    font-size: 11px;
  }

  .mark {
    display: flex;
  }
</style>
