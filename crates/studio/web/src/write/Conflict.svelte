<!-- Two versions of a file, side by side. The right one is the document itself. -->
<script lang="ts">
  import { MergeView } from "@codemirror/merge";
  import { untrack } from "svelte";

  import type { RivalText } from "../protocol";
  import { attempt } from "../shell/toasts.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import type { Document } from "./document.svelte";
  import { lastPosition, notePosition } from "./editor/positions";
  import { editing, readOnly, viewing } from "./editor/setup";
  import { TAB } from "./outbox";
  import { tabs } from "./tabs.svelte";

  /** Neither may change while it is shown. */
  let { document, rival }: { document: Document; rival: RivalText } = $props();

  const [left, right] = $derived.by(() => {
    if (rival.tab === null) return ["On disk", "In the studio"];
    return [rival.tab === TAB ? "Typed in this tab" : "Typed in another tab", "In the project"];
  });

  function open(parent: HTMLElement): () => void {
    const view = new MergeView({
      parent,
      a: { doc: rival.text, extensions: [viewing(document.path, left), readOnly] },
      b: {
        doc: document.text,
        selection: lastPosition(document)?.selection,
        extensions: [editing(document), viewing(document.path, right)],
      },
      revertControls: "a-to-b",
      renderRevertControl: copyButton,
      collapseUnchanged: { margin: 3 },
    });
    // The author may be in the middle of a word, in the editor that this has replaced.
    if (window.document.activeElement === window.document.body) view.b.focus();
    return () => {
      notePosition(document, view.b);
      view.destroy();
    };
  }

  function copyButton(): HTMLElement {
    const title = "Copy this change to the right";
    const button = window.document.createElement("button");
    return Object.assign(button, { title, ariaLabel: title, textContent: "»" });
  }

  async function keep(text: string): Promise<void> {
    const [{ path }, { version }] = [document, rival];
    await document.sync();
    await attempt("SettleConflict", { path, rival: version, text });
    tabs.show(path);
  }
</script>

<Banner tone="warning">
  {document.path} was changed in two places at once. Keep one version, or combine them on the right. The
  other goes to <code>.enabl/trash</code>.
</Banner>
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
<div class="texts" {@attach (parent) => untrack(() => open(parent))}></div>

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

    :global(.cm-merge-revert button) {
      margin-top: 8px;
      font: 600 16px/18px var(--sans);
    }
  }
</style>
