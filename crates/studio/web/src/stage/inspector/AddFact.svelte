<script lang="ts">
  import { live } from "../../shell/live.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { literal } from "../../ui/literal";
  import Arguments from "../Arguments.svelte";
  import { give } from "../run.svelte";

  let { who, onclose }: { who: string | null; onclose: () => void } = $props();
  const types = live("ListFactTypes", () => ({ who }));
  let position = $state(0);
  const type = $derived(types.value?.[position]);
  let fields = $derived(type?.fields ?? []);

  async function add(): Promise<void> {
    const values = fields.map((it) => `${it.name}: ${literal(it)}`);
    if (type && (await give(`${type.addition}(${values.join(", ")})`))) onclose();
  }
</script>

<Dialog title="Add a fact to {who ?? 'the world'}'s memory" {onclose} onsubmit={add}>
  {#if types.value?.length === 0}
    <p class="muted">The program declares no <code>wme</code> type.</p>
  {:else}
    <select aria-label="Type" bind:value={position}>
      {#each types.value ?? [] as { name }, index (index)}<option value={index}>
          {name}
        </option>{/each}
    </select>
    {#key type}<Arguments bind:fields />{/key}
  {/if}
  {#snippet actions()}
    <Button label="Cancel" onclick={onclose} />
    <Button label="Add" look="primary" type="submit" disabled={!type} />
  {/snippet}
</Dialog>
