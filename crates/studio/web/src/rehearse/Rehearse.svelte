<script lang="ts">
  import Clapperboard from "@lucide/svelte/icons/clapperboard";

  import { navigation } from "../shell/navigation.svelte";
  import { useDeck } from "../transport/deck.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import Picker from "../ui/Picker.svelte";
  import Prose from "../ui/Prose.svelte";
  import Split from "../ui/Split.svelte";
  import { Director } from "./director.svelte";
  import Findings from "./Findings.svelte";
  import NewRehearsal from "./NewRehearsal.svelte";
  import Room from "./Room.svelte";
  import Script from "./Script.svelte";

  const director = new Director();
  const { view, room, asker } = $derived({
    view: director.view,
    room: director.room,
    asker: director.asker,
  });
  let isStarting = $state(false);

  // Here time moves only by directions.
  useDeck(() => undefined);
</script>

<section aria-label="Rehearsal room" aria-busy={director.isBusy} onclickcapture={asker.noteAnchor}>
  {#if view?.trouble}
    <Empty icon={Clapperboard} title="The rehearsals cannot be played">
      <Prose text={view.trouble} />
      {#snippet actions()}
        <Button
          label="Show the problems"
          look="primary"
          onclick={() => (navigation.workspace = "write")}
        />
      {/snippet}
    </Empty>
  {:else if view && room}
    <Split label="the lessons" edge="right" size={380}>
      {#snippet pane()}<Findings {director} {view} />{/snippet}
      <Split label="the moments" edge="left" size={260}>
        {#snippet pane()}<Script {director} onnew={() => (isStarting = true)} />{/snippet}
        <Room {director} {room} />
      </Split>
    </Split>
  {:else if view}
    <Empty icon={Clapperboard} title="Teach by directing">
      Play through a few example stories, as a theatre director would. The characters learn goals,
      actions and reactions from your orders.
      {#snippet actions()}
        <Button label="New rehearsal" look="primary" onclick={() => (isStarting = true)} />
      {/snippet}
    </Empty>
  {/if}
  {#if asker.question}{#key asker.question}<Picker {asker} question={asker.question} />{/key}{/if}
</section>
{#if isStarting}<NewRehearsal {director} onclose={() => (isStarting = false)} />{/if}

<style>
  section {
    display: flex;
    min-height: 0;
  }

  [aria-busy="true"] {
    cursor: progress;
  }
</style>
