<script lang="ts">
  import type { Icon, Tone } from "./icon";

  interface Props {
    text: string;
    /** Grey without one. */
    tone?: Tone;
    icon?: Icon;
    title?: string;
  }

  let { text, tone, icon: Glyph, title }: Props = $props();
</script>

<span
  {title}
  style:color="var(--{tone ?? 'muted'})"
  style:background="var(--{tone ? `${tone}-tint` : 'hover'})"
>
  {#if Glyph}<Glyph size={11} strokeWidth={2.25} />{/if}{text}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 0 6px;
    border-radius: 9px;
    font: 500 11px/18px var(--sans);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
