<!-- Gives the selected character directions, and shows what it makes of them. -->
<script lang="ts">
  import Megaphone from "@lucide/svelte/icons/megaphone";

  import { news } from "../../shell/connection.svelte";
  import { live } from "../../shell/live.svelte";
  import Empty from "../../ui/Empty.svelte";
  import { revision, subject } from "../run.svelte";
  import Candidates from "./Candidates.svelte";
  import Directions from "./Directions.svelte";
  import Order from "./Order.svelte";
  import Spotting from "./Spotting.svelte";

  const who = $derived(subject());
  const asked = () => (who === null ? null : { who });
  const isPaused = $derived(news("Transport")?.state === "Paused");
  const directable = live("ListDirectable", asked, () => isPaused && revision());
  const directions = live("ListDirections", asked, revision);

  /** The decision whose candidates are shown, unless that is the latest that has any. */
  let chosen = $state<string>();
  let isSpotting = $state(false);

  const decisions = $derived(
    (directions.value ?? []).flatMap(({ given, transitions }) =>
      transitions.map((it, at) => ({ ...it, key: `${given} ${at}` })).reverse(),
    ),
  );
  const shown = $derived(
    decisions.find((it) => it.key === chosen) ?? decisions.find((it) => it.routes.length > 0),
  );
</script>

{#if directable.value && who}
  <div>
    <Order directable={directable.value} onspot={() => (isSpotting = true)} />
    <Directions
      {who}
      spelled={directable.value.who}
      directions={directions.value ?? []}
      shown={shown?.key}
      onshow={(key) => (chosen = key)}
    />
    <Candidates decision={shown} />
  </div>
{:else if directable.value === null || who === null}
  <Empty icon={Megaphone} title="{who ?? 'Nobody'} takes no directions">
    Add <code>use std.excuses;</code> to a character's entity.
  </Empty>
{/if}
{#if isSpotting}<Spotting onclose={() => (isSpotting = false)} />{/if}

<style>
  div {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 236px minmax(0, 4fr) minmax(0, 5fr);
    min-height: 0;
  }
</style>
