<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";

  import type { Claimant } from "../protocol";
  import { live } from "../shell/live.svelte";
  import Badge from "../ui/Badge.svelte";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Rows from "../ui/Rows.svelte";
  import CharacterLink from "./CharacterLink.svelte";
  import { FIRST_ROWS, rowAt } from "./paging";
  import { castRevision } from "./run.svelte";

  let rows = $state.raw(FIRST_ROWS);
  const resources = live("ListResources", () => ({ rows }), castRevision);
</script>

{#snippet claimant({ who, behavior, place }: Claimant, owner: string | null)}
  {const title = $derived(who === owner ? behavior : `${who}'s ${behavior}`)}
  {#if place}<PlaceLink {place}>{title}</PlaceLink>{:else}{title}{/if}
{/snippet}

{#if resources.value?.count === 0}
  <Empty icon={KeyRound} title="No resource has been claimed yet">
    A behavior claims one with a line such as <code>uses hands;</code>
  </Empty>
{:else}
  <Rows label="Resources" count={resources.value?.count ?? 0} rowHeight={26} bind:shown={rows}>
    {#snippet row(index)}
      {const it = $derived(rowAt(resources.value, index))}
      {#if it}
        <span class="owner">
          {#if it.owner}<CharacterLink name={it.owner} />{:else}<span class="muted">
              Shared
            </span>{/if}
        </span>
        <span class="name clipped">{it.name}</span>
        <span class="holder">
          {#if it.holder}
            <Badge text="held by" icon={KeyRound} tone="teal" />
            {@render claimant(it.holder, it.owner)}
          {:else}
            <Badge text="free" />
          {/if}
        </span>
        {#if it.waiting.length > 0}<Badge text="wanted by" tone="warning" />{/if}
        {#each it.waiting as rival, place (place)}{@render claimant(rival, it.owner)}{/each}
      {/if}
    {/snippet}
  </Rows>
{/if}

<style>
  .owner,
  .holder {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
  }

  .owner {
    width: 90px;
    padding-left: 4px;
  }

  .name {
    flex: 0 0 160px;
  }

  .holder {
    width: 32%;
  }
</style>
