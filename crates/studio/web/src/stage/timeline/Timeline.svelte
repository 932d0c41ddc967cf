<script lang="ts">
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import ZoomOut from "@lucide/svelte/icons/zoom-out";
  import { untrack } from "svelte";

  import { news } from "../../shell/connection.svelte";
  import { live } from "../../shell/live.svelte";
  import { attempt } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Rows from "../../ui/Rows.svelte";
  import { toggled } from "../paging";
  import { revision } from "../run.svelte";
  import Branches from "./Branches.svelte";
  import Curves from "./Curves.svelte";
  import Lane from "./Lane.svelte";
  import { roundUp, type Span, whole, within, zoomed } from "./span";

  const LABEL_PIXELS = 70;

  let rows = $state.raw({ from: 0, to: 10 });
  let unfolded = $state.raw<string[]>([]);
  let zoom = $state.raw<Span | null>(null);
  let pixels = $state(600);
  let ruler: HTMLElement;

  const run = $derived(news("Transport")?.run);
  const [now, frontier] = $derived([run?.ticks ?? 0, run?.frontier ?? 0]);
  const all = $derived(whole(run?.start ?? 0, frontier));
  const span = $derived(zoom && zoom.ticks < all.ticks ? within(zoom, all) : all);
  const [first, last] = $derived([span.first, span.first + span.ticks]);
  const lanes = live(
    "ShowLanes",
    () => ({ first_tick: Math.floor(first), last_tick: Math.ceil(last), pixels, unfolded, rows }),
    revision,
  );
  const labels = $derived.by(() => {
    const gap = roundUp(((last - first) * LABEL_PIXELS) / Math.max(pixels, 1));
    const from = Math.ceil(first / gap);
    return Array.from({ length: Math.ceil(last / gap) - from }, (_, at) => (from + at) * gap);
  });

  $effect(() => {
    const present = now;
    untrack(() => {
      if (zoom && (present < first || present > last))
        zoom = { ...span, first: present - span.ticks / 5 };
    });
  });

  const scale = (factor: number, around = now) => (zoom = zoomed(span, factor, around, all));
  const tickAt = (x: number) =>
    first + ((x - ruler.getBoundingClientRect().left) / pixels) * span.ticks;

  function scrub(event: PointerEvent): void {
    if (event.type === "pointerdown") ruler.setPointerCapture(event.pointerId);
    if (!ruler.hasPointerCapture(event.pointerId)) return;
    const ticks = Math.max(all.first, Math.min(frontier, Math.round(tickAt(event.clientX))));
    void attempt("Seek", { ticks });
  }

  function onwheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey)
      scale(1.2 ** Math.sign(event.deltaY), tickAt(event.clientX));
    else if (zoom && event.deltaX)
      zoom = { ...span, first: first + (event.deltaX / pixels) * span.ticks };
    else return;
    event.preventDefault();
  }
</script>

<div
  class="timeline"
  style:--first={first}
  style:--frontier={frontier}
  style:--tick="{pixels / span.ticks}px"
  {onwheel}
>
  <div class="head">
    <div class="zoom">
      <Button label="Zoom in" icon={ZoomIn} look="icon" small onclick={() => scale(0.5)} />
      <Button
        label="Zoom out"
        icon={ZoomOut}
        look="icon"
        small
        disabled={span === all}
        onclick={() => scale(2)}
      />
    </div>
    <!-- The transport bar's slider does the same from the keyboard. -->
    <div
      class="ruler"
      aria-hidden="true"
      bind:this={ruler}
      bind:clientWidth={pixels}
      onpointerdown={scrub}
      onpointermove={scrub}
    >
      {#each labels as tick (tick)}<span style:--at={tick}>{tick}</span>{/each}
    </div>
  </div>
  <Branches />
  <Rows label="Lanes" count={lanes.value?.count ?? 0} rowHeight={36} bind:shown={rows}>
    {#snippet row(index)}
      {const lane = $derived(lanes.value?.lanes[index - lanes.value.from])}
      {#if lane?.chart}
        <Curves who={lane.who ?? ""} chart={lane.chart} {span} {pixels} />
      {:else if lane}
        <Lane
          {lane}
          isOpen={unfolded.includes(lane.who ?? "")}
          onfold={() => (unfolded = toggled(unfolded, lane.who ?? ""))}
        />
      {/if}
    {/snippet}
  </Rows>
  {#if now >= first && now <= last}<div class="playhead" style:--at={now}></div>{/if}
</div>

<style>
  .timeline {
    --label: 124px;
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    font-size: 12px;
  }

  .head {
    display: flex;
    flex: none;
    height: 24px;
    padding-right: 20px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }

  .zoom {
    display: flex;
    flex: 0 0 var(--label);
    align-items: center;
    padding-left: 6px;
  }

  .ruler {
    position: relative;
    flex: 1;
    overflow: hidden;
    cursor: ew-resize;
    touch-action: none;
    user-select: none;
  }

  span {
    position: absolute;
    bottom: 0;
    left: calc((var(--at) - var(--first)) * var(--tick));
    padding-left: 4px;
    border-left: 1px solid var(--line-strong);
    color: var(--muted);
    font-size: 11px;
    line-height: 18px;
  }

  .playhead {
    position: absolute;
    inset: 0 auto 0 calc(var(--label) + (var(--at) - var(--first)) * var(--tick));
    width: 1.5px;
    background: var(--accent);
    pointer-events: none;
  }

  .playhead::before {
    position: absolute;
    left: -4px;
    width: 9.5px;
    height: 7px;
    background: inherit;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    content: "";
  }
</style>
