<!-- The panels about one character. -->
<script lang="ts">
  import UserRound from "@lucide/svelte/icons/user-round";

  import { offerCommands } from "../../shell/commands.svelte";
  import { news } from "../../shell/connection.svelte";
  import { navigation } from "../../shell/navigation.svelte";
  import Empty from "../../ui/Empty.svelte";
  import Tabs from "../../ui/Tabs.svelte";
  import { panels } from "../panels.svelte";
  import { subject } from "../run.svelte";
  import Memory from "./Memory.svelte";
  import Mind from "./Mind.svelte";
  import Tree from "./Tree.svelte";
  import Tweaks from "./Tweaks.svelte";
  import Why from "./Why.svelte";

  const TABS = [
    { id: "tree" as const, title: "Tree" },
    { id: "memory" as const, title: "Memory" },
    { id: "mind" as const, title: "Mind" },
    { id: "tweaks" as const, title: "Tweaks" },
    { id: "why" as const, title: "Why" },
  ];

  const cast = $derived(news("Playbill")?.cast ?? []);
  const who = $derived(subject());

  offerCommands(() =>
    TABS.map(({ id, title }) => ({ title: `Show: ${title}`, run: () => (panels.inspector = id) })),
  );
</script>

<Tabs label="Inspector" tabs={TABS} bind:active={panels.inspector}>
  {#snippet actions()}
    <select
      aria-label="Character"
      value={who}
      onchange={(event) => (navigation.character = event.currentTarget.value)}
    >
      {#each cast as { name } (name)}<option>{name}</option>{/each}
    </select>
  {/snippet}
  {#if panels.inspector === "memory"}
    <Memory {who} />
  {:else if panels.inspector === "tweaks"}
    <Tweaks {who} />
  {:else if who === null}
    <Empty icon={UserRound} title="Nobody is in the scene">
      Add a <code>cast</code> line to it.
    </Empty>
  {:else if panels.inspector === "tree"}
    <Tree {who} />
  {:else if panels.inspector === "mind"}
    <Mind {who} />
  {:else}
    <Why {who} />
  {/if}
</Tabs>

<style>
  select {
    --control-height: 26px;
    flex: 1 0 116px;
    margin-top: 6px;
    font-weight: 600;
  }
</style>
