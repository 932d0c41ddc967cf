<script lang="ts">
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import X from "@lucide/svelte/icons/x";

  import { news } from "../../shell/connection.svelte";
  import { attempt } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Empty from "../../ui/Empty.svelte";
  import PlaceLink from "../../ui/PlaceLink.svelte";
  import Prose from "../../ui/Prose.svelte";

  const breakpoints = $derived(news("BreakpointList")?.breakpoints ?? []);
</script>

<section aria-label="Breakpoints">
  {#each breakpoints as { id, path, place, quote, condition, problem } (id)}
    <div>
      {#if place}<PlaceLink {place} />{:else}<span class="muted clipped">{path}</span>{/if}
      <code class="clipped" title={quote}>{quote}</code>
      <input
        aria-label="Condition"
        placeholder="Only if…"
        value={condition}
        onchange={(event) =>
          attempt("SetBreakpointCondition", { id, condition: event.currentTarget.value })}
      />
      <Button
        label="Remove the breakpoint"
        icon={X}
        look="icon"
        small
        onclick={() => attempt("RemoveBreakpoint", { id })}
      />
    </div>
    {#if problem}<p><Prose text={problem} /></p>{/if}
  {:else}
    <Empty icon={CircleDot} title="No breakpoints">
      In Write, click left of a step's line number, or press <kbd>F9</kbd>.
    </Empty>
  {/each}
</section>

<style>
  section {
    --control-height: 24px;
    padding: 4px 6px 4px 12px;
    overflow: hidden auto;
    border-right: 1px solid var(--line);
    font-size: 12px;
  }

  div {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) 30% auto;
    align-items: center;
    gap: 8px;
    height: 30px;
  }

  code {
    font-size: 11px;
  }

  p {
    color: var(--danger);
  }
</style>
