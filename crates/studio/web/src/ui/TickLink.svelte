<!-- A link to how things stood after a tick. -->
<script lang="ts">
  import { showTick } from "../transport/deck.svelte";

  let { tick, text }: { tick: number; text?: string } = $props();
</script>

<button type="button" class="link" title="Go to tick {tick}" onclick={() => showTick(tick)}>
  {text ?? `tick ${tick}`}
</button>
