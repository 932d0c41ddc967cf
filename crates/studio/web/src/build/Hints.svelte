<script lang="ts">
  import type { CardAt } from "../protocol";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import type { Desk } from "./desk.svelte";
  import { gripId } from "./moves";

  let { desk, at }: { desk: Desk; at: CardAt } = $props();
  const hints = $derived(desk.sheet?.hints.filter((it) => gripId(it.at) === gripId(at)) ?? []);
</script>

{#each hints as hint (hint.text)}
  <div>
    <Banner tone="warning">
      {hint.text}
      {#snippet actions()}
        <Button label={hint.fix_label} small onclick={() => desk.edit(hint.fix, "a hint's fix")} />
      {/snippet}
    </Banner>
  </div>
{/each}

<style>
  div {
    margin-top: 6px;
    overflow: hidden;
    border-radius: var(--radius);
  }
</style>
