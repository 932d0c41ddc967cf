<script lang="ts">
  import Layers from "@lucide/svelte/icons/layers";
  import { untrack } from "svelte";

  import Scene from "../scene/Scene.svelte";
  import { news } from "../shell/connection.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import Notices from "../stage/Notices.svelte";
  import Player from "../stage/player/Player.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import { Desk, keyOf } from "./desk.svelte";
  import Picker from "../ui/Picker.svelte";
  import Roster from "./Roster.svelte";
  import SheetView from "./SheetView.svelte";

  const desk = new Desk();
  const hasRun = $derived(Boolean(news("Transport")?.run));
  const selected = $derived(desk.isLoaded ? navigation.character : null);

  // Selecting a character brings up its cards, unless those on show may be its own.
  $effect(() => {
    const name = selected;
    untrack(() => {
      const entity = desk.cast.find((it) => it.name === name)?.entity;
      const sheet = desk.sheets.find((it) => it.name === entity);
      if (sheet && desk.sheet?.is_entity) desk.choose(keyOf(sheet));
    });
  });
</script>

<Split label="the cards" edge="left" size={620}>
  {#snippet pane()}
    <section aria-label="Cards" onclickcapture={desk.asker.noteAnchor}>
      <Roster {desk} />
      {#if desk.sheet}
        {#key keyOf(desk.sheet)}<SheetView {desk} sheet={desk.sheet} />{/key}
      {:else if desk.isLoaded}
        <Empty icon={Layers} title="Nobody is here yet">Start with “New character”.</Empty>
      {/if}
      {#if desk.asker.question}
        {#key desk.asker.question}<Picker asker={desk.asker} question={desk.asker.question} />{/key}
      {/if}
    </section>
  {/snippet}
  {#if hasRun}
    <Split label="the story" edge="bottom" size={230}>
      {#snippet pane()}<Player />{/snippet}
      <Scene aim={desk.asker.aim} />
      <Notices />
    </Split>
  {:else}
    <Notices />
  {/if}
</Split>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
