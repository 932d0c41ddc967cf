<!-- One row of the timeline. The timeline's variables `--first` and `--tick` place its bars. -->
<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";

  import type { Bar, Lane } from "../../protocol";
  import { attempt } from "../../shell/toasts.svelte";
  import CharacterLink from "../CharacterLink.svelte";
  import { EVENT_LOOKS } from "../events/looks";
  import Fold from "../inspector/Fold.svelte";
  import { panels } from "../panels.svelte";

  let { lane, isOpen, onfold }: { lane: Lane; isOpen: boolean; onfold: () => void } = $props();
  const lasts = (bar: Bar) => bar.kind === "Act" || bar.kind === "Hold";
  const tracks = $derived(Math.max(2, ...lane.bars.filter(lasts).map((it) => it.track + 1)));
  const label = (bar: Bar) => `${EVENT_LOOKS[bar.kind].text} ${bar.title} at tick ${bar.tick}`;

  async function open(
    bar: Bar,
    { currentTarget, clientX }: MouseEvent & { currentTarget: Element },
  ) {
    const { top } = currentTarget.getBoundingClientRect();
    const event = await attempt("ShowEvent", { index: bar.index });
    if (event) panels.card = { event, anchor: new DOMRect(clientX - 24, top) };
  }
</script>

<div class="label">
  {#if lane.resource}
    <span class={["resource", "muted", { own: lane.who }]}><KeyRound size={11} /></span>
    <span class="clipped muted" title={lane.resource}>{lane.resource}</span>
  {:else}
    <Fold
      label="Resources of {lane.who}"
      isOpen={lane.has_resources ? isOpen : undefined}
      onclick={onfold}
    />
    {#if lane.who}<CharacterLink name={lane.who} />{:else}<span class="muted">Scene</span>{/if}
  {/if}
</div>
<!-- The list of events has the same cards, in reach of the keyboard. -->
<div class="bars" style:--tracks={tracks}>
  {#each lane.bars as bar (bar.index)}
    {const look = $derived(EVENT_LOOKS[bar.kind])}
    <button
      class={[lasts(bar) ? "bar" : "mark", bar.kind, bar.outcome]}
      tabindex="-1"
      aria-label={label(bar)}
      title={label(bar)}
      style:--at={bar.tick}
      style:--end={bar.end ?? "var(--frontier)"}
      style:--track={bar.track}
      style:--ink="var(--{look.tone ?? 'muted'})"
      style:--tint="var(--{look.tone ? `${look.tone}-tint` : 'hover'})"
      onclick={(event) => open(bar, event)}
    >
      {#if lasts(bar)}{bar.title}{:else}<look.icon size={12} strokeWidth={2.25} />{/if}
    </button>
  {/each}
</div>

<style>
  .label {
    display: flex;
    flex: 0 0 calc(var(--label) - 14px);
    align-items: center;
    gap: 5px;
    min-width: 0;
  }

  .resource {
    display: flex;
  }

  .own {
    margin-left: 16px;
  }

  .bars {
    position: relative;
    flex: 1;
    align-self: stretch;
    overflow: hidden;
    border-bottom: 1px solid var(--line);
    contain: strict;
  }

  button {
    position: absolute;
    background: var(--tint);
    color: var(--ink);
  }

  .bar {
    --from: max(var(--at), var(--first));
    --height: calc(33px / var(--tracks));
    top: calc(1.5px + var(--track) * var(--height));
    left: calc((var(--from) - var(--first)) * var(--tick));
    width: max(3px, (var(--end) - var(--from)) * var(--tick) - 1px);
    height: calc(var(--height) - 1px);
    overflow: hidden;
    border-left: 2px solid;
    border-radius: 2px;
    font-size: min(11px, var(--height) - 2px);
    line-height: 1;
    text-indent: 3px;
    white-space: nowrap;
  }

  .bar.Aborted,
  .bar.Failed {
    border-right: 2px dotted var(--danger);
  }

  .mark {
    top: 8px;
    left: max(0px, (var(--at) - var(--first)) * var(--tick) - 10px);
    z-index: 1;
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border: 1px solid;
    border-radius: 50%;
  }

  button:hover {
    z-index: 2;
    outline: 1px solid;
  }
</style>
