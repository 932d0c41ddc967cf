<!-- What a panel shows when it has nothing: why, and what to do about it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Icon } from "./icon";

  interface Props {
    icon: Icon;
    title: string;
    children?: Snippet;
    actions?: Snippet;
  }

  let { icon: Glyph, title, children, actions }: Props = $props();
</script>

<div class="empty">
  <Glyph size={26} strokeWidth={1.5} color="var(--muted)" />
  <strong>{title}</strong>
  {#if children}<p class="muted">{@render children()}</p>{/if}
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 100%;
    min-height: 0;
    padding: 16px 24px;
    text-align: center;
  }

  strong {
    font-weight: 600;
  }

  p {
    max-width: 380px;
    overflow-wrap: anywhere;
  }

  .actions {
    display: flex;
    gap: 8px;
    margin-top: 8px;
  }
</style>
