<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleX from "@lucide/svelte/icons/circle-x";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

  import Empty from "../ui/Empty.svelte";
  import Rows from "../ui/Rows.svelte";
  import { languageClient } from "./language/server.svelte";
  import { baseName } from "./listing";
  import type { Problem } from "./problems";
  import { tabs } from "./tabs.svelte";

  let { problems }: { problems: Problem[] } = $props();
</script>

<!-- A message has its code in backticks. -->
{#snippet prose(text = "")}
  {#each text.split("`") as part, index (index)}
    {#if index % 2}<code>{part}</code>{:else}{part}{/if}
  {/each}
{/snippet}

{#if problems.length > 0}
  <Rows label="List of problems" count={problems.length} rowHeight={26}>
    {#snippet row(index)}
      {const problem = $derived(problems[index])}
      {#if problem}
        {const { path, stretch, isError, message } = $derived(problem)}
        {const [summary, ...details] = $derived(message.split("\n"))}
        <button title={message} onclick={() => tabs.show(path, stretch)}>
          {#if isError}
            <CircleX size={14} color="var(--danger)" aria-label="Error" />
          {:else}
            <TriangleAlert size={14} color="var(--warning)" aria-label="Warning" />
          {/if}
          <span class="clipped spacer">
            {@render prose(summary)} <span class="muted">{@render prose(details.at(-1))}</span>
          </span>
          <span class="link">{baseName(path)}{stretch ? `:${stretch.line}` : ""}</span>
        </button>
      {/if}
    {/snippet}
  </Rows>
{:else if languageClient()}
  <Empty icon={CircleCheck} title="No problems">The whole project is checked as you type.</Empty>
{/if}

<style>
  button {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
    height: 100%;
    padding: 0 6px;
  }

  .muted {
    margin-left: 6px;
  }
</style>
