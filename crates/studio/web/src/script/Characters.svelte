<!-- A character's sheet, and beside it how the character would take an event. -->
<script lang="ts">
  import UserRound from "@lucide/svelte/icons/user-round";

  import type { WritersDesk } from "../protocol";
  import { navigation } from "../shell/navigation.svelte";
  import Empty from "../ui/Empty.svelte";
  import type { Desk } from "./desk.svelte";
  import Reaction from "./Reaction.svelte";
  import Sheet from "./Sheet.svelte";

  let { desk, contents }: { desk: Desk; contents: WritersDesk } = $props();
  const sheet = $derived(
    contents.sheets.find((it) => it.name === navigation.character) ?? contents.sheets[0],
  );
</script>

{#if sheet}
  <div class="toolbar">
    <select
      aria-label="Character"
      value={sheet.name}
      onchange={({ currentTarget }) => (navigation.character = currentTarget.value)}
    >
      {#each contents.sheets as { name } (name)}<option>{name}</option>{/each}
    </select>
    <span class="muted clipped">A sheet takes effect when the scene is played from the top.</span>
  </div>
  {#key sheet.name}
    <div class="columns">
      <Sheet {desk} {contents} {sheet} />
      <Reaction {contents} {sheet} />
    </div>
  {/key}
{:else}
  <Empty icon={UserRound} title="Nobody is here yet">
    Each character of a scene has a sheet. Start with “New scene”.
  </Empty>
{/if}

<style>
  select {
    font-weight: 600;
  }
  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) minmax(200px, 36%);
    min-height: 0;
  }
</style>
