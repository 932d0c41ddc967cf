<!-- A modal dialog. It is open for as long as it is shown. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    width?: number;
    /** Without a heading and padding. */
    bare?: boolean;
    onclose: () => void;
    /** What Enter in a field, or a button of the type `submit`, does. */
    onsubmit?: () => void;
    children: Snippet;
    actions?: Snippet;
  }

  let { title, width = 440, bare, onclose, onsubmit, children, actions }: Props = $props();

  function open(dialog: HTMLDialogElement): () => void {
    const before = document.activeElement;
    dialog.showModal();
    return () => before instanceof HTMLElement && before.focus();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog {@attach open} aria-label={title} closedby="any" style:width="{width}px" {onclose}>
  <form class={{ padded: !bare }} onsubmit={submit}>
    {#if !bare}<h2>{title}</h2>{/if}
    {@render children()}
    {#if actions}<footer>{@render actions()}</footer>{/if}
  </form>
</dialog>

<style>
  dialog {
    max-height: 80vh;
    margin-top: 10vh;
    padding: 0;
    border: 0;
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(10 12 20 / 35%);
  }

  .padded {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    padding: 20px;
  }

  h2 {
    font-size: 15px;
    font-weight: 600;
  }

  footer {
    display: flex;
    justify-content: end;
    gap: 8px;
  }
</style>
