<script lang="ts">
  import { Refusal } from "../shell/connection.svelte";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import type { Prompt } from "./panels.svelte";

  let { prompt, onclose }: { prompt: Prompt; onclose: () => void } = $props();
  let field: HTMLInputElement;
  let refusal = $state("");
  let isBusy = $state(false);

  $effect(() => {
    field.value = prompt.value;
    field.setSelectionRange(...(prompt.selected ?? [0, prompt.value.length]));
  });

  async function onsubmit(): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    try {
      await prompt.submit(field.value.trim());
      onclose();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
    } finally {
      isBusy = false;
    }
  }
</script>

<Dialog title={prompt.title} {onclose} {onsubmit}>
  <label>
    <span class="muted">{prompt.label}</span>
    <input bind:this={field} required spellcheck="false" oninput={() => (refusal = "")} />
  </label>
  {#if refusal}
    <p role="alert">{refusal}</p>
  {:else if prompt.hint}
    <p class="muted">{prompt.hint}</p>
  {/if}
  {#snippet actions()}
    <Button label="Cancel" onclick={onclose} />
    <Button label={prompt.verb} look="primary" type="submit" />
  {/snippet}
</Dialog>

<style>
  label {
    display: grid;
    gap: 4px;
  }

  [role="alert"] {
    color: var(--danger);
    overflow-wrap: anywhere;
  }
</style>
