<!-- A pane at one edge, whose size the author can change, beside the main content. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";

  import { preference } from "../shell/preferences.svelte";

  interface Props {
    /** Names the pane to screen readers, and its size in the browser's storage. */
    label: string;
    edge: "left" | "right" | "bottom";
    size: number;
    pane: Snippet;
    children: Snippet;
  }

  const LEAST = 120;
  const KEY_STEP = 24;

  let { label, edge, size, pane, children }: Props = $props();
  let box: HTMLElement;
  const kept = untrack(() => preference(`split.${label}`, size));

  function resize(wanted: number): void {
    const whole = edge === "bottom" ? box.clientHeight : box.clientWidth;
    kept.value = Math.round(Math.max(LEAST, Math.min(wanted, whole - LEAST)));
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, right, bottom } = box.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    resize({ left: x - left, right: right - x, bottom: bottom - y }[edge]);
  }

  function nudge(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    resize(kept.value + step * (edge === "left" ? KEY_STEP : -KEY_STEP));
  }
</script>

<div class="split {edge}" bind:this={box}>
  <div class="main">{@render children()}</div>
  <!-- A separator that has a value is a widget. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    role="separator"
    tabindex="0"
    aria-label="Size of {label}"
    aria-orientation={edge === "bottom" ? "horizontal" : "vertical"}
    aria-valuenow={kept.value}
    aria-valuemax={4000}
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={drag}
    ondblclick={() => resize(size)}
    onkeydown={nudge}
  ></div>
  <div class="pane" style:flex-basis="min({kept.value}px, 100% - {LEAST}px)">{@render pane()}</div>
</div>

<style>
  .split,
  .main,
  .pane {
    display: flex;
    min-width: 0;
    min-height: 0;
  }

  .split,
  .main {
    flex: 1;
  }

  .main,
  .pane,
  .bottom {
    flex-direction: column;
  }

  .left {
    flex-direction: row-reverse;
  }

  [role="separator"] {
    position: relative;
    z-index: 2;
    flex: 0 0 1px;
    background: var(--line);
    cursor: col-resize;
    touch-action: none;
    user-select: none;
  }

  .bottom > [role="separator"] {
    cursor: row-resize;
  }

  [role="separator"]::after {
    position: absolute;
    inset: -3px;
    content: "";
  }

  [role="separator"]:hover {
    background: var(--accent);
  }
</style>
