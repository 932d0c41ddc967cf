<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";

  import { spell } from "../shell/commands.svelte";
  import type { Icon } from "./icon";

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon?: Icon;
    /** With `icon`, the label is only heard, and shown as a tip. */
    look?: "plain" | "primary" | "quiet" | "icon";
    /** The shortcut to mention in the tip. */
    keys?: string;
    /** For a button that stays on. */
    pressed?: boolean;
    /** Fits in a row of a list. */
    small?: boolean;
  }

  let { label, icon: Glyph, look = "plain", keys, pressed, small, ...rest }: Props = $props();
  const tip = $derived(keys ? `${label} (${spell(keys)})` : look === "icon" ? label : undefined);
</script>

<button
  type="button"
  class={[look, { small }]}
  aria-label={look === "icon" ? label : undefined}
  aria-pressed={pressed}
  title={tip}
  {...rest}
>
  {#if Glyph}<Glyph size={small ? 13 : 15} />{/if}
  {#if look !== "icon"}{label}{/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 10px;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
  }

  .small {
    --control-height: 22px;
    gap: 4px;
    padding: 0 7px;
    font-size: 12px;
  }

  .plain {
    border: 1px solid var(--line-strong);
    background: var(--surface);
  }

  .quiet,
  .icon {
    color: var(--muted);
  }

  .icon {
    width: var(--control-height);
    padding: 0;
  }

  button:not(.primary):enabled:hover {
    background: var(--hover);
    color: var(--text);
  }

  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }

  .primary:enabled:hover {
    filter: brightness(1.1);
  }

  .primary:focus-visible {
    outline-offset: 1px;
  }

  button[aria-pressed="true"],
  button[aria-pressed="true"]:enabled:hover {
    background: var(--accent-tint);
    color: var(--accent);
  }

  button:disabled {
    opacity: 0.45;
  }
</style>
