<!-- A line that one of the two runs has. The sign says which, as well as the colour. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { ComparedSide } from "../protocol";

  let { side, children }: { side: ComparedSide; children: Snippet } = $props();
  const isOwn = $derived(side === "Instance");
</script>

<div class={{ own: isOwn }}>
  <span
    role="img"
    aria-label={isOwn ? "This instance:" : "The baseline:"}
    title={isOwn ? "This instance" : "The baseline"}
  >
    {isOwn ? "+" : "−"}
  </span>
  <p>{@render children()}</p>
</div>

<style>
  div {
    display: flex;
    gap: 6px;
    padding: 2px 6px;
    background: var(--hover);
    font-size: 12px;
  }

  .own {
    background: var(--plum-tint);
  }

  span {
    flex: none;
    width: 9px;
    font-weight: 600;
  }

  p {
    min-width: 0;
  }

  p :global(.link) {
    white-space: normal;
  }
</style>
