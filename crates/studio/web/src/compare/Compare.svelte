<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";

  import type { InstanceCard } from "../protocol";
  import { offerCommands } from "../shell/commands.svelte";
  import { call, news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { preference } from "../shell/preferences.svelte";
  import { attempt, reporting } from "../shell/toasts.svelte";
  import { useDeck } from "../transport/deck.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import Split from "../ui/Split.svelte";
  import { MOST_INSTANCES, replace, stagedSettings } from "./actions";
  import { lockstepDeck } from "./deck";
  import Details from "./Details.svelte";
  import Starters from "./Starters.svelte";
  import Tile from "./Tile.svelte";

  /** Edits that follow each other closely restart the instances once. */
  const REFRESH_MS = 150;

  let chosenId = $state<number>();
  const withLibrary = preference("compare.library", false);
  const board = $derived(news("CompareBoard"));
  const cards = $derived(board?.instances ?? []);
  const edits = $derived(board?.edits);
  const revision = () => news("Lockstep")?.revision;
  const chosen: InstanceCard | undefined = $derived(
    cards.find((it) => it.id === chosenId) ??
      cards.find((it) => it.id !== board?.baseline) ??
      cards[0],
  );
  const tiles = live("ShowTiles", () => ({}), revision);
  const differences = live(
    "ListDifferences",
    () => (chosen ? { id: chosen.id, with_library: withLibrary.value } : null),
    revision,
  );
  const differencesOf = (id: number) => differences.value?.instances.find((it) => it.id === id);
  const columns = $derived(cards.length > 4 ? 3 : Math.min(cards.length, 2));

  useDeck(lockstepDeck);

  offerCommands(() => [
    { title: "Add an instance", run: () => reporting(add()) },
    { title: "Remove all instances", run: clear },
  ]);

  $effect(() => {
    void edits;
    const timer = setTimeout(() => void attempt("RefreshInstances", {}), REFRESH_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    void attempt("Pause", {});
    return () => void call("PauseInstances", {}).catch(() => {});
  });

  async function add(): Promise<void> {
    chosenId = await call("AddInstance", {
      settings: chosen?.settings ?? (await stagedSettings()),
    });
  }

  function clear(): void {
    void reporting(replace({ instances: [], baseline: 0 }));
  }
</script>

{#if board && chosen}
  <Split label="the instance's details" edge="right" size={356}>
    {#snippet pane()}
      <Details
        {board}
        card={chosen}
        differences={differencesOf(chosen.id)}
        bind:withLibrary={withLibrary.value}
      />
    {/snippet}
    <div class="toolbar">
      <Button
        label="Add an instance"
        icon={Plus}
        small
        disabled={cards.length >= MOST_INSTANCES}
        onclick={() => reporting(add())}
      />
      <span class="muted clipped">
        {cards.length < MOST_INSTANCES
          ? "It starts as a copy of the selected one."
          : "Nine are the most."}
      </span>
      <span class="spacer"></span>
      <Button label="Start over" look="quiet" small onclick={clear} />
    </div>
    {#if board.has_errors}<Banner tone="warning">
        The code has errors. The latest is its last good version.
      </Banner>{/if}
    <ul aria-label="Instances" style:grid-template-columns="repeat({columns}, minmax(0, 1fr))">
      {#each cards as card, index (card.id)}
        <Tile
          {card}
          number={index + 1}
          isSmall={cards.length > 6}
          view={tiles.value?.find((it) => it.id === card.id)}
          differences={differencesOf(card.id)}
          isBaseline={card.id === board.baseline}
          isChosen={card === chosen}
          onchoose={() => (chosenId = card.id)}
        />
      {/each}
    </ul>
  </Split>
{:else if board}
  <Starters pins={board.pins} />
{/if}

<style>
  ul {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(170px, 1fr);
    gap: 8px;
    min-height: 0;
    padding: 8px;
    overflow: hidden auto;
    background: var(--sunken);
    list-style: none;
  }
</style>
