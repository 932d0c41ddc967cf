<!-- Two versions of a file, side by side. The right one is the document itself. -->
<script lang="ts">
  import { MergeView } from "@codemirror/merge";
  import { untrack } from "svelte";

  import type { RivalText } from "../protocol";
  import { live } from "../shell/live.svelte";
  import { attempt } from "../shell/toasts.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import type { Document } from "./document.svelte";
  import { editing, readOnly, viewing } from "./editor/setup";
  import { TAB } from "./outbox";

  let { document, version }: { document: Document; version: string } = $props();

  const file = live(
    "ReadFile",
    () => ({ path: document.path }),
    () => version,
  );
  const rival = $derived(file.value?.rivals.find((it) => it.version === version));

  const [left, right] = $derived.by(() => {
    if (rival?.tab === null) return ["On disk", "In the studio"];
    return [rival?.tab === TAB ? "Typed in this tab" : "Typed in another tab", "In the project"];
  });

  function open(parent: HTMLElement, { text }: RivalText): () => void {
    const view = new MergeView({
      parent,
      a: { doc: text, extensions: [viewing(document.path, left), readOnly] },
      b: { doc: document.text, extensions: [editing(document), viewing(document.path, right)] },
      revertControls: "a-to-b",
      collapseUnchanged: { margin: 4 },
    });
    return () => view.destroy();
  }

  async function keep(text: string): Promise<void> {
    await document.sync();
    await attempt("SettleConflict", { path: document.path, rival: version, text });
  }
</script>

<Banner tone="warning">
  {document.path} was changed in two places at once. Keep one version, or combine them on the right. The
  other goes to <code>.enabl/trash</code>.
</Banner>
{#if rival}
  {#key rival}
    <div class="sides">
      <div class="toolbar" role="group" aria-label="Version: {left}">
        <strong class="clipped spacer">{left}</strong>
        <Button label="Keep this version" small onclick={() => keep(rival.text)} />
      </div>
      <div class="toolbar" role="group" aria-label="Version: {right}">
        <strong class="clipped spacer">{right}</strong>
        <Button label="Keep this version" small onclick={() => keep(String(document.text))} />
      </div>
    </div>
    <div class="texts" {@attach (parent) => untrack(() => open(parent, rival))}></div>
  {/key}
{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }

  .toolbar {
    min-width: 0;
    padding: 0 20px 0 12px;
  }

  strong {
    font-weight: 600;
  }

  .texts {
    flex: 1;
    min-height: 0;

    :global(.cm-mergeView) {
      height: 100%;
    }

    :global(.cm-mergeViewEditors) {
      min-height: 100%;
    }

    :global(.cm-merge-revert) {
      width: 24px;
      background: var(--sunken);
      color: var(--accent);
    }
  }
</style>
