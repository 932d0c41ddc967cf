<script lang="ts">
  import Hourglass from "@lucide/svelte/icons/hourglass";

  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { duration } from "../transport/time";
  import Badge from "../ui/Badge.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Prose from "../ui/Prose.svelte";
  import Rows from "../ui/Rows.svelte";
  import CharacterLink from "./CharacterLink.svelte";
  import { FIRST_ROWS, rowAt } from "./paging";
  import { askWhy } from "./panels.svelte";
  import { castRevision, lastTick } from "./run.svelte";
  import { STATE_LOOKS } from "./states";

  let includesManagers = $state(false);
  let rows = $state.raw(FIRST_ROWS);
  const waits = live(
    "ListWaits",
    () => ({ includes_managers: includesManagers, rows }),
    castRevision,
  );
  const age = (since: number) =>
    duration(Math.max(0, lastTick() - since), news("Transport")?.run?.tick_ms ?? 0);
</script>

<div class="toolbar">
  <span class="muted spacer">Every step that waits or is suspended, the oldest first.</span>
  <label>
    <input type="checkbox" bind:checked={includesManagers} /> The library's idle managers too
  </label>
</div>
{#if waits.value?.count === 0}
  <Empty icon={Hourglass} title="Nothing waits at this tick" />
{:else}
  <Rows label="Waits" count={waits.value?.count ?? 0} rowHeight={26} bind:shown={rows}>
    {#snippet row(index)}
      {const it = $derived(rowAt(waits.value, index))}
      {#if it}
        <span class="age">
          <Badge
            {...STATE_LOOKS[it.state]}
            text={age(it.since)}
            title="{it.state} since tick {it.since}"
          />
        </span>
        <span class="who"><CharacterLink name={it.who} /></span>
        <span class="step" title={it.quote}>
          {#if it.place}<PlaceLink place={it.place}>{it.behavior || it.quote}</PlaceLink>{/if}
        </span>
        <span class="clipped spacer" title={it.reason}>
          <Prose
            text={it.reason + (it.timeout === null ? "" : ` It times out at tick ${it.timeout}.`)}
          />
        </span>
        <Button
          label="Why?"
          look="quiet"
          small
          onclick={() => askWhy(it.who, { kind: "Waiting", line: it.place?.line ?? null })}
        />
      {/if}
    {/snippet}
  </Rows>
{/if}

<style>
  .toolbar {
    min-height: 30px;
    font-size: 12px;
  }

  label {
    display: flex;
    align-items: center;
    gap: 2px;
  }

  .age,
  .who,
  .step {
    display: flex;
    flex: none;
  }

  .age {
    width: 76px;
  }

  .who {
    width: 84px;
  }

  .step {
    width: 24%;
  }
</style>
