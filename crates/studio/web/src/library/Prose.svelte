<!-- A comment. All of it is text, whatever its author wrote. -->
<script lang="ts">
  import type { ProseBlock, ProseSpan } from "../protocol";
  import type { Linker } from "./links";
  import Prose from "./Prose.svelte";
  import Sample from "./Sample.svelte";

  let { blocks, link }: { blocks: ProseBlock[]; link: Linker } = $props();
</script>

{#snippet span({ text, is_code, is_emphatic, is_strong }: ProseSpan)}
  {const onclick = $derived(is_code ? link(text) : undefined)}
  {#if onclick}
    <button class="link" {onclick}><code>{text}</code></button>
  {:else if is_code}
    <code>{text}</code>
  {:else}
    <span class={{ emphatic: is_emphatic, strong: is_strong }}>{text}</span>
  {/if}
{/snippet}

<div>
  {#each blocks as block, index (index)}
    {#if block.kind === "paragraph"}
      <p>
        {#each block.spans as it, at (at)}{@render span(it)}{/each}
      </p>
    {:else if block.kind === "code"}
      <Sample tokens={block.tokens} />
    {:else}
      <svelte:element this={block.start === null ? "ul" : "ol"} start={block.start} class="list">
        {#each block.items as item, at (at)}<li><Prose blocks={item} {link} /></li>{/each}
      </svelte:element>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    line-height: 1.6;
    overflow-wrap: anywhere;
  }

  code {
    padding: 1px 3px;
    border-radius: 4px;
    background: var(--hover);
  }

  .list {
    padding-left: 20px;
  }

  .emphatic {
    font-style: italic;
  }

  .strong {
    font-weight: 600;
  }
</style>
