<script lang="ts">
  import "../rehearse/form.css";

  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import type { Desk } from "./desk.svelte";

  let { desk, isDecision, onclose }: { desk: Desk; isDecision: boolean; onclose: () => void } =
    $props();
  let title = $state("");
  let options = $state(["", ""]);

  async function onsubmit(): Promise<void> {
    const edit = { verb: "AddBeat", title, options: options.filter((it) => it.trim()) } as const;
    if (await desk.editOutline(edit, `adding ${title}`)) onclose();
  }
</script>

<Dialog title={isDecision ? "A decision" : "An event"} {onclose} {onsubmit}>
  <label class="field">
    Name <input
      required
      placeholder={isDecision ? "Stay or go" : "The train is late"}
      bind:value={title}
    />
  </label>
  {#if isDecision}
    {#each options.keys() as index (index)}
      <label class="field">
        Choice {index + 1} <input required={index < 2} bind:value={options[index]} />
      </label>
    {/each}
    <p class="muted">Each choice leads to a new beat, which is then yours to write.</p>
  {/if}
  {#snippet actions()}
    {#if isDecision}<Button
        label="Another choice"
        look="quiet"
        onclick={() => options.push("")}
      />{/if}
    <Button label="Cancel" onclick={onclose} />
    <Button label="Add" look="primary" type="submit" />
  {/snippet}
</Dialog>
