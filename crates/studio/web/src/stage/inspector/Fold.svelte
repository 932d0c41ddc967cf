<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";

  interface Props {
    label: string;
    /** Undefined if there is nothing to unfold, when it only keeps its place. */
    isOpen: boolean | undefined;
    onclick: () => void;
  }

  let { label, isOpen, onclick }: Props = $props();
</script>

{#if isOpen === undefined}
  <span></span>
{:else}
  <button aria-label={label} aria-expanded={isOpen} {onclick}><ChevronRight size={13} /></button>
{/if}

<style>
  span,
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 14px;
    height: 20px;
    margin-right: -3px;
    color: var(--muted);
  }

  [aria-expanded="true"] :global(svg) {
    rotate: 90deg;
  }
</style>
