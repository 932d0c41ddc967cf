<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import X from "@lucide/svelte/icons/x";

  import { documents } from "./documents.svelte";
  import { baseName, listed } from "./listing";
  import { tabs } from "./tabs.svelte";

  function title(path: string): string {
    const isAmbiguous = tabs.paths.some((it) => it !== path && baseName(it) === baseName(path));
    return isAmbiguous ? path : baseName(path);
  }

  function follow(tab: HTMLElement): void {
    tab.scrollIntoView({ inline: "nearest", block: "nearest" });
  }
</script>

<ul aria-label="Open files">
  {#each tabs.paths as path (path)}
    {const isActive = $derived(path === tabs.active)}
    <li class={{ isActive }} {@attach isActive && follow}>
      <button
        class="name"
        title={path}
        aria-current={isActive}
        onclick={() => tabs.show(path)}
        onauxclick={({ button }) => button === 1 && tabs.close(path)}
      >
        {#if documents.get(path)?.isReadOnly}<Lock size={12} />{/if}
        <span class="clipped">{title(path)}</span>
      </button>
      <button
        class={["close", { isUnsaved: listed(path)?.is_saved === false }]}
        aria-label="Close {path}"
        tabindex={isActive ? 0 : -1}
        onclick={() => tabs.close(path)}
      >
        <X size={13} />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex: none;
    height: 36px;
    padding: 0;
    overflow-x: auto;
    background: var(--sunken);
    box-shadow: inset 0 -1px var(--line);
    scrollbar-width: none;
  }

  li {
    display: flex;
    flex: none;
    align-items: center;
    padding-right: 6px;
    border-right: 1px solid var(--line);
    color: var(--muted);
  }

  li:hover,
  .isActive {
    color: var(--text);
  }

  .isActive {
    background: var(--surface);
  }

  .name {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: 220px;
    height: 100%;
    padding: 0 4px 0 14px;
    outline-offset: -3px;
  }

  .close {
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 4px;
    color: transparent;
  }

  .isUnsaved:not(li:hover *, :focus-visible) {
    background: radial-gradient(circle, var(--muted) 3px, transparent 4px);
  }

  li:hover .close,
  .isActive .close:not(.isUnsaved),
  .close:focus-visible {
    color: var(--muted);
  }

  .close:hover {
    background: var(--hover);
  }
</style>
