<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, hint, children }: { title: string; hint?: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <div>
    <h3>{title}</h3>
    <span class="muted">{hint}</span>
  </div>
  {@render children()}
</section>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
    margin-bottom: 8px;
  }

  h3 {
    font-size: 14px;
    font-weight: 600;
  }

  span {
    font-size: 12px;
  }
</style>
