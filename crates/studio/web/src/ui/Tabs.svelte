<!-- A panel with a row of tabs. The children show the active one. -->
<script lang="ts" generics="Id extends string">
  import type { Snippet } from "svelte";

  import Badge from "./Badge.svelte";
  import type { Tone } from "./icon";

  interface Props {
    label: string;
    tabs: { id: Id; title: string; count?: number; tone?: Tone }[];
    active: Id;
    children: Snippet;
    /** Controls at the end of the row. */
    actions?: Snippet;
  }

  let { label, tabs, active = $bindable(), children, actions }: Props = $props();
  const uid = $props.id();

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const index = tabs.findIndex((it) => it.id === active) + step;
    active = tabs.at(index % tabs.length)?.id ?? active;
    document.getElementById(`${uid}-${active}`)?.focus();
  }
</script>

<section aria-label={label}>
  <div class="row">
    <div role="tablist" aria-label={label}>
      {#each tabs as { id, title, count, tone } (id)}
        <button
          id="{uid}-{id}"
          role="tab"
          aria-selected={id === active}
          tabindex={id === active ? 0 : -1}
          onclick={() => (active = id)}
          {onkeydown}
        >
          {title}
          {#if count}<Badge text={String(count)} {tone} />{/if}
        </button>
      {/each}
    </div>
    {@render actions?.()}
  </div>
  <div role="tabpanel" aria-labelledby="{uid}-{active}">{@render children()}</div>
</section>

<style>
  section,
  [role="tabpanel"] {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .row {
    display: flex;
    flex: none;
    flex-wrap: wrap-reverse;
    align-items: center;
    gap: 0 4px;
    padding: 0 6px;
    box-shadow: inset 0 -1px var(--line);
  }

  [role="tablist"] {
    display: flex;
    flex: 1 1 auto;
    overflow-x: auto;
    scrollbar-width: none;
  }

  button {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 36px;
    padding: 0 8px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: -3px;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-selected="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
</style>
