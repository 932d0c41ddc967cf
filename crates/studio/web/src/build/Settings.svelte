<!-- The statements of an entity's `setup` that belong on one tab. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";

  import type { CardCall, Sheet } from "../protocol";
  import Button from "../ui/Button.svelte";
  import type { Desk } from "./desk.svelte";
  import { fill, menu } from "./questions";
  import Sentence from "./Sentence.svelte";
  import { settingsOf } from "./tabs";

  let { desk, sheet, tab, verb }: { desk: Desk; sheet: Sheet; tab: string; verb: string } =
    $props();

  async function set(index: number | null, call: CardCall | null): Promise<void> {
    await desk.rewind();
    await desk.edit({ verb: "Set", index, call }, `changing ${sheet.name}'s ${tab}`);
  }

  async function pick(index: number | null): Promise<void> {
    const options = menu(desk, ({ role }) => role.kind === "Setting" && role.tab === tab);
    const entry = await desk.asker.ask({ title: verb, options });
    const call = entry && (await fill(desk, entry));
    if (call) await set(index, call);
  }
</script>

<ul aria-label="Settings">
  {#each settingsOf(desk, tab) as { call, source, index } (index)}
    <li>
      <p>
        {#if call}
          <Sentence
            {desk}
            {call}
            isFirst
            tip="Put another in its place"
            onwords={() => pick(index)}
            onchange={(it) => set(index, it)}
          />
        {:else}
          <code>{source}</code>
        {/if}
      </p>
      <Button label="Remove this" icon={X} look="icon" small onclick={() => set(index, null)} />
    </li>
  {/each}
</ul>
<Button label={verb} icon={Plus} onclick={() => pick(null)} />

<style>
  ul {
    padding: 5px 0 0;
    list-style: none;
  }

  li {
    display: flex;
    gap: 8px;
    margin-bottom: 8px;
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }

  p {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 3px 1px;
    min-width: 0;
    font-size: 14px;
  }

  code {
    white-space: pre-wrap;
  }
</style>
