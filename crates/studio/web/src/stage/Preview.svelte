<!-- The running scene, beside the editor. -->
<script lang="ts">
  import Scene from "../scene/Scene.svelte";
  import { news } from "../shell/connection.svelte";
  import RunBehavior from "./editor/RunBehavior.svelte";
  import { chosen } from "./editor/chosen.svelte";
  import Notices from "./Notices.svelte";
  import Player from "./player/Player.svelte";

  const hasRun = $derived(Boolean(news("Transport")?.run));
</script>

<section aria-label="The running scene">
  {#if hasRun}<div><Scene preview /></div>{/if}
  <Notices />
  {#if hasRun}<Player />{/if}
</section>

{#if chosen.behaviors}<RunBehavior found={chosen.behaviors} />{/if}

<style>
  section,
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  div {
    flex: 0 1 230px;
    border-bottom: 1px solid var(--line);
  }
</style>
