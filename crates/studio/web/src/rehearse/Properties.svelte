<script lang="ts">
  import type { RehearsalSubject } from "../protocol";
  import Chip from "../ui/Chip.svelte";
  import type { Director } from "./director.svelte";
  import { askProperty, describe, shown } from "./prompts";

  let { director, subject }: { director: Director; subject: RehearsalSubject } = $props();

  async function add(): Promise<void> {
    const name = await askProperty(director);
    if (name !== undefined) await describe(director, subject, name);
  }

  const words = (name: string, value: string) =>
    value === "true" ? name : value === "false" ? `not ${name}` : `${name} ${shown(value)}`;
</script>

<div>
  {#each subject.properties as [name, value] (name)}
    <Chip
      text={words(name, value)}
      tip="Change it"
      look="value"
      onclick={() => describe(director, subject, name)}
    />
  {/each}
  <Chip text="+ property" tip="Give it a property" look="minor" onclick={add} />
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: inherit;
    gap: 3px;
    font-size: 12px;
  }
</style>
