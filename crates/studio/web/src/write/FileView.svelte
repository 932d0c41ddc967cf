<!-- One file: its editor, or what stands in the way of that. -->
<script lang="ts">
  import type { Extension } from "@codemirror/state";
  import FileX from "@lucide/svelte/icons/file-x";
  import { untrack } from "svelte";

  import { connection, news, Refusal } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { reporting } from "../shell/toasts.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import { askForNewAddress, saveNow } from "./commands";
  import Conflict from "./Conflict.svelte";
  import { documents, load } from "./documents.svelte";
  import Editor from "./Editor.svelte";
  import { listed } from "./listing";

  let { path, helpers }: { path: string; helpers?: Extension } = $props();
  let refusal = $state("");

  const document = $derived(documents.get(path));
  const file = $derived(listed(path));
  const isListed = $derived(file !== undefined);
  const failure = $derived(file?.failure ?? document?.refusal);
  const problem = $derived(news("ProjectFiles")?.problems.find((it) => it.path === path));

  // The editor stays until the rival has come, so that no keystroke falls between the two views.
  const contested = live(
    "ReadFile",
    () => (file?.rivals.length ? { path } : null),
    () => file?.rivals.join(),
  );
  const rival = $derived(file?.rivals.length ? contested.value?.rivals[0] : undefined);

  $effect(() => {
    void [connection.status, isListed];
    untrack(() => load(path)).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
    });
  });
</script>

{#if !document}
  {#if refusal}<Empty icon={FileX} title="This file cannot be shown">{refusal}</Empty>{/if}
{:else if rival}
  {#key rival.version}<Conflict {document} {rival} />{/key}
{:else}
  {#key document}<Editor {document} {helpers} />{/key}
  <!-- These are below the text, so that it does not jump while the author types. -->
  {#if document.isReadOnly}
    <Banner tone="accent">
      This file is built in, or part of a dependency, so it is read-only.
    </Banner>
  {:else if document.keeper && connection.status !== "open"}
    <Banner tone="warning">
      {#if document.keeper === "browser"}
        Your latest edits are kept in this browser, for a studio at this port.
      {:else}
        The browser's storage is full, so your latest edits are only in this tab.
      {/if}
      {#snippet actions()}
        <Button label="Take them to a new address" small onclick={askForNewAddress} />
      {/snippet}
    </Banner>
  {:else if failure}
    <Banner tone="danger">
      This file could not be saved: {failure}. The old file is untouched, and your edits are kept.
      {#snippet actions()}
        <Button label="Try again" small onclick={() => reporting(saveNow())} />
      {/snippet}
    </Banner>
  {:else if problem}
    <Banner tone="danger"><code>{problem.message}</code></Banner>
  {/if}
{/if}

<style>
  code {
    white-space: pre-wrap;
  }
</style>
