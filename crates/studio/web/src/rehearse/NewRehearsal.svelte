<script lang="ts">
  import { untrack } from "svelte";

  import { news } from "../shell/connection.svelte";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import { startRehearsal } from "./casting";
  import type { Director } from "./director.svelte";
  import "./form.css";

  let { director, onclose }: { director: Director; onclose: () => void } = $props();
  let name = $state("");
  let setting = $state<string | null>(untrack(() => (director.room ? null : "")));

  async function onsubmit(): Promise<void> {
    if (await director.run(() => startRehearsal(director, name, setting))) onclose();
  }
</script>

<Dialog title="New rehearsal" {onclose} {onsubmit}>
  <label class="field">About <input placeholder="a first sale" bind:value={name} /></label>
  <label class="field">
    Setting
    <select bind:value={setting}>
      {#if director.room}<option value={null}>As this one starts</option>{/if}
      <option value="">An empty room</option>
      {#each news("Playbill")?.scenes ?? [] as it (it)}<option value={it}>
          The scene {it}
        </option>{/each}
    </select>
  </label>
  {#snippet actions()}
    <Button label="Cancel" onclick={onclose} />
    <Button label="Begin" look="primary" type="submit" disabled={director.isBusy} />
  {/snippet}
</Dialog>
