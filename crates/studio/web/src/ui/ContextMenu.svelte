<script lang="ts">
  import { spell } from "../shell/commands.svelte";
  import type { Menu, MenuItem } from "./menu";

  let { menu, onclose }: { menu: Menu; onclose: () => void } = $props();
  let box: HTMLElement;
  const before = document.activeElement;

  $effect(() => {
    const { width, height } = box.getBoundingClientRect();
    box.style.left = `${Math.max(0, Math.min(menu.x, innerWidth - width - 8))}px`;
    box.style.top = `${Math.max(0, Math.min(menu.y, innerHeight - height - 8))}px`;
    box.querySelector("button")?.focus();
  });

  function leave(item?: MenuItem): void {
    onclose();
    if (before instanceof HTMLElement) before.focus();
    item?.run();
  }

  function onkeydown(event: KeyboardEvent): void {
    const buttons = [...box.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = buttons.findIndex((it) => it === document.activeElement);
    event.stopPropagation();
    if (step) buttons.at((index + step) % buttons.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") leave();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window
  onpointerdowncapture={({ target }) => !box.contains(target as Node) && onclose()}
  onresize={onclose}
/>

<div role="menu" aria-label={menu.label} tabindex="-1" bind:this={box} {onkeydown}>
  {#each menu.items as item, index (item)}
    {#if item.isApart && index > 0}<hr />{/if}
    <button
      role="menuitem"
      tabindex="-1"
      onclick={() => leave(item)}
      onpointermove={(event) => event.currentTarget.focus()}
    >
      <span class="clipped spacer">{item.title}</span>
      {#if item.keys}<span class="muted">{spell(item.keys)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    position: fixed;
    z-index: 15;
    width: max-content;
    min-width: 180px;
    max-width: 440px;
    padding: 4px;
    border-radius: 8px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  button {
    display: flex;
    align-items: center;
    gap: 24px;
    width: 100%;
    height: 28px;
    padding: 0 10px;
    border-radius: 4px;
    outline: none;
  }

  button:focus {
    background: var(--accent-tint);
  }

  .muted {
    font-size: 12px;
  }

  hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
