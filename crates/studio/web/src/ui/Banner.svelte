<!-- A strip that says how something stands, for as long as it does. -->
<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  interface Props {
    tone: "accent" | "warning" | "danger";
    children: Snippet;
    actions?: Snippet;
  }

  let { tone, children, actions }: Props = $props();
  const Glyph = $derived(tone === "accent" ? Info : TriangleAlert);
</script>

<div role={tone === "danger" ? "alert" : "status"} style:background="var(--{tone}-tint)">
  <Glyph size={15} color="var(--{tone})" />
  <p>{@render children()}</p>
  {@render actions?.()}
</div>

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-height: 34px;
    padding: 4px 8px 4px 12px;
  }

  p {
    flex: 1 1 200px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
