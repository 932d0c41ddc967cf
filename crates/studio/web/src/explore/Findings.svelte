<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";

  import type { SearchView } from "../protocol";
  import Banner from "../ui/Banner.svelte";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Finding from "./Finding.svelte";

  let { search }: { search: SearchView } = $props();
  const extent = $derived.by(() => {
    if (search.exhaustive)
      return `Every run${search.first_tick ? ` from tick ${search.first_tick} on` : ""} was tried.`;
    if (search.is_running) return `${search.elapsed} of ${search.seconds} s`;
    if (search.wanted && search.findings.length > 0) return "";
    return search.gap
      ? `Not every run can be tried, as ${search.gap}.`
      : "Not every run was tried.";
  });
</script>

{#if search.is_outdated}<Banner tone="warning">
    The code has changed since. A take plays on the code as it is now.
  </Banner>{/if}
<header>
  <p data-testid="extent">
    <strong>{search.takes.toLocaleString("en")} takes.</strong> <span class="muted">{extent}</span>
  </p>
  {#if search.is_running}<progress aria-label="Time" max={search.seconds} value={search.elapsed}
    ></progress>{/if}
</header>
<!-- What scrolls must be in reach of the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label="Findings" tabindex="0">
  {#each search.findings as finding, index (index)}
    <Finding {finding} />
  {:else}
    <section>
      <Empty
        icon={CircleCheck}
        title="{search.wanted ? 'No such run' : 'No findings'}{search.is_running ? ' so far' : ''}"
      />
    </section>
  {/each}
  {#if search.unreached.length > 0}
    <h2 class="caption">Not reached yet</h2>
    <ul>
      {#each search.unreached as { kind, message, place, blocker }, index (index)}
        {const name = $derived(
          `${kind === "unreached_ending" ? "ending " : ""}${message.split("`")[1]}`,
        )}
        <li>
          {#if place}<PlaceLink {place}>{name}</PlaceLink>{:else}{name}{/if}
          {#if blocker}<code class="clipped muted spacer" title="{blocker[0]}: {blocker[1]}">
              {blocker[0]}
            </code>{/if}
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  header {
    padding: 10px 12px 0;
  }

  progress {
    width: 100%;
    height: 8px;
    accent-color: var(--accent);
  }

  div {
    flex: 1;
    min-height: 0;
    padding: 10px 12px;
    overflow: hidden auto;
  }

  section {
    display: flex;
    height: 110px;
  }

  h2 {
    margin: 14px 0 4px;
  }

  ul {
    padding: 0;
    font-size: 12px;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: 8px;
    line-height: 22px;
  }

  code {
    font-size: 11px;
  }
</style>
