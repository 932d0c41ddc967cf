<!-- One of a module's ways in. -->
<script lang="ts">
  import FileCode from "@lucide/svelte/icons/file-code";

  import type { WayIn } from "../protocol";
  import { navigation } from "../shell/navigation.svelte";
  import Button from "../ui/Button.svelte";
  import CopyButton from "./CopyButton.svelte";
  import type { Linker } from "./links";
  import Prose from "./Prose.svelte";
  import Tokens from "./Tokens.svelte";

  let { way, link }: { way: WayIn; link: Linker } = $props();
  const place = $derived(way.place);
</script>

<div class="way" data-way={way.name} tabindex="-1">
  <div class="head">
    <span class="spacer"><Tokens tokens={way.signature} /></span>
    {#if way.usage}<CopyButton label="Copy code for {way.name}" text={way.usage} />{/if}
    {#if place}
      <Button
        label="Show the source of {way.name}"
        icon={FileCode}
        look="icon"
        small
        onclick={() => navigation.showPlace(place)}
      />
    {/if}
  </div>
  {#if way.doc.length > 0}<div class="muted"><Prose blocks={way.doc} {link} /></div>{/if}
  {#if way.parts.length > 0}
    <ul class={{ brief: way.parts.every((it) => it.doc.length === 0) }}>
      {#each way.parts as { signature, doc }, index (index)}
        <li>
          <Tokens tokens={signature} />
          {#if doc.length > 0}<div class="muted"><Prose blocks={doc} {link} /></div>{/if}
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  .way {
    padding: 7px 0 8px;
    border-top: 1px solid var(--line);
    outline: none;
  }

  .way:focus {
    border-radius: 2px;
    background: var(--accent-tint);
    box-shadow: 0 0 0 6px var(--accent-tint);
  }

  .head {
    display: flex;
    align-items: start;
    gap: 2px;
  }

  span {
    min-width: 0;
    padding: 1px 8px 0 0;
  }

  ul {
    display: flex;
    flex-direction: column;
    gap: 2px 18px;
    margin-top: 5px;
    padding-left: 10px;
    border-left: 2px solid var(--line);
    list-style: none;
  }

  .brief {
    flex-flow: row wrap;
  }
</style>
