<script lang="ts">
  import ScrollText from "@lucide/svelte/icons/scroll-text";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { tick } from "svelte";

  import type { RunEvent } from "../../protocol";
  import { live } from "../../shell/live.svelte";
  import Badge from "../../ui/Badge.svelte";
  import Button from "../../ui/Button.svelte";
  import Empty from "../../ui/Empty.svelte";
  import Rows from "../../ui/Rows.svelte";
  import TickLink from "../../ui/TickLink.svelte";
  import CharacterLink from "../CharacterLink.svelte";
  import { FIRST_ROWS, rowAt } from "../paging";
  import { panels } from "../panels.svelte";
  import { revision } from "../run.svelte";
  import { EVENT_LOOKS } from "./looks";

  let search = $state("");
  let rows = $state.raw(FIRST_ROWS);
  let list = $state<Rows>();
  const events = live(
    "ListEvents",
    () => ({ search, only_problems: panels.onlyProblems, rows }),
    revision,
  );
  const past = $derived(events.value?.past ?? 0);

  $effect(() => {
    const latest = past - 1;
    if (latest >= 0) void tick().then(() => list?.reveal(latest));
  });

  function open(event: RunEvent, anchor: Element): void {
    panels.card = { event, anchor: anchor.getBoundingClientRect() };
  }
</script>

<div class="toolbar">
  <input type="search" aria-label="Search the events" placeholder="Search" bind:value={search} />
  <Button
    label="Only problems"
    icon={TriangleAlert}
    look="quiet"
    small
    pressed={panels.onlyProblems}
    onclick={() => (panels.onlyProblems = !panels.onlyProblems)}
  />
  <span class="spacer"></span>
  <span class="muted">Click an event to ask why, or to expect it in a take.</span>
</div>
{#if events.value?.count === 0}
  <Empty
    icon={ScrollText}
    title={search || panels.onlyProblems ? "No such event" : "Nothing has happened yet"}
  />
{:else}
  <Rows label="Events" count={events.value?.count ?? 0} bind:shown={rows} bind:this={list}>
    {#snippet row(index)}
      {const it = $derived(rowAt(events.value, index))}
      {#if it}
        <span class="tick"><TickLink tick={it.tick} text={String(it.tick)} /></span>
        <span class="who">
          {#if it.who}<CharacterLink name={it.who} />{/if}
        </span>
        <span class="kind"><Badge {...EVENT_LOOKS[it.kind]} /></span>
        <button
          class={["clipped", "spacer", { muted: index >= past }]}
          aria-haspopup="dialog"
          onclick={(event) => open(it, event.currentTarget)}
        >
          {it.title}
        </button>
        {#if it.outcome && it.outcome !== "Done"}
          <Badge text={it.outcome.toLowerCase()} tone="warning" />
        {/if}
      {/if}
    {/snippet}
  </Rows>
{/if}

<style>
  .toolbar {
    --control-height: 24px;
    min-height: 34px;
    font-size: 12px;
  }

  .tick,
  .who,
  .kind {
    display: flex;
    flex: none;
  }

  .tick {
    justify-content: end;
    width: 40px;
    margin-right: 6px;
  }

  .who {
    width: 84px;
  }

  .kind {
    width: 72px;
  }
</style>
