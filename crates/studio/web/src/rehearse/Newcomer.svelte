<script lang="ts">
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import { addRole, TEMPLATES } from "./casting";
  import type { Director } from "./director.svelte";
  import "./form.css";

  const NAME = {
    required: true,
    pattern: "\\p{Lu}[\\p{L}\\p{N}_]*",
    title: "One word, with a capital",
  };

  let { director, onclose }: { director: Director; onclose: () => void } = $props();
  const roles = $derived(director.view?.roles ?? []);
  let name = $state("");
  let known = $state<string | null>(null);
  let role = $state("");
  let template = $state(Object.keys(TEMPLATES)[0] ?? "");

  async function onsubmit(): Promise<void> {
    const isCast = await director.run(async () => {
      if (known === null && !roles.includes(role)) await addRole(role, TEMPLATES[template]);
      await director.append(`spawn ${name} = ${known ?? role}()`, true);
    });
    if (isCast) onclose();
  }
</script>

<Dialog title="Add a character" {onclose} {onsubmit}>
  <label class="field">Name <input {...NAME} bind:value={name} /></label>
  <label class="field">
    Role
    <select bind:value={known}>
      <option value={null}>A new role</option>
      {#each roles as it (it)}<option>{it}</option>{/each}
    </select>
  </label>
  {#if known === null}
    <label class="field">
      Called <input {...NAME} placeholder="Bartender" bind:value={role} />
    </label>
    <label class="field">
      Starts with
      <select bind:value={template}>
        {#each Object.keys(TEMPLATES) as it (it)}<option>{it}</option>{/each}
      </select>
    </label>
  {/if}
  <p class="muted">All who play one role share what it learns.</p>
  {#snippet actions()}
    <Button label="Cancel" onclick={onclose} />
    <Button label="Add" look="primary" type="submit" disabled={director.isBusy} />
  {/snippet}
</Dialog>
