<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";

  import Scene from "../scene/Scene.svelte";
  import { news } from "../shell/connection.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import Drawer from "./Drawer.svelte";
  import EventCard from "./events/EventCard.svelte";
  import Inspector from "./inspector/Inspector.svelte";
  import Notices from "./Notices.svelte";
  import { panels } from "./panels.svelte";
  import Player from "./player/Player.svelte";

  const transport = $derived(news("Transport"));
  const hasRun = $derived(Boolean(transport?.run));

  $effect(() => () => (panels.card = null));
</script>

{#if hasRun}
  <Split label="the inspector" edge="right" size={356}>
    {#snippet pane()}<Inspector />{/snippet}
    <Split label="the timeline" edge="bottom" size={232}>
      {#snippet pane()}<Drawer />{/snippet}
      <Split label="the player's panel" edge="left" size={244}>
        {#snippet pane()}<Player />{/snippet}
        <Scene />
        <Notices />
      </Split>
    </Split>
  </Split>
  {#if panels.card}{#key panels.card}<EventCard {...panels.card} />{/key}{/if}
{:else if transport}
  <Empty icon={CircleAlert} title="The scene cannot start yet">
    {transport.trouble ?? "The program has errors. It starts as soon as they are mended."}
    {#snippet actions()}
      <Button
        label="Show the problems"
        look="primary"
        onclick={() => (navigation.workspace = "write")}
      />
    {/snippet}
  </Empty>
{/if}
