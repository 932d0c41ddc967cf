<!-- Plays one of the takes of a built-in module or an idiom. -->
<script lang="ts">
  import Clapperboard from "@lucide/svelte/icons/clapperboard";

  import type { DemoSubject } from "../protocol";
  import { live } from "../shell/live.svelte";
  import Empty from "../ui/Empty.svelte";
  import Player from "./Player.svelte";

  let { subject }: { subject: DemoSubject } = $props();
  let chosen = $state<string | null>(null);
  const reel = live("ShowDemo", () => ({ subject, take: chosen }));
</script>

<section aria-label="Demo">
  <div class="toolbar">
    <h3 class="caption spacer">Demo</h3>
    {#if reel.value && reel.value.takes.length > 1}
      <select
        aria-label="Take of the demo"
        value={chosen ?? reel.value.take}
        onchange={(event) => (chosen = event.currentTarget.value)}
      >
        {#each reel.value.takes as take (take)}<option>{take}</option>{/each}
      </select>
    {/if}
  </div>
  {#if reel.value}
    {#key reel.value}<Player {subject} reel={reel.value} />{/key}
  {:else if reel.refusal}
    <Empty icon={Clapperboard} title="The demo cannot be played">{reel.refusal}</Empty>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  h3 {
    padding-left: 6px;
  }
</style>
