<!-- Turns the pointer and the keys into panning, zooming, clicks and drags. -->
<script lang="ts" module>
  export interface Drag {
    move: (pixel: Xy, event: PointerEvent) => void;
    /** False if it was given up. */
    end: (isDropped: boolean) => void;
  }
</script>

<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Camera } from "./camera.svelte";
  import { distance, minus, times, type Xy } from "./geometry";

  interface Props {
    camera: Camera;
    label: string;
    cursor: string;
    onhover: (pixel: Xy) => void;
    /** Gives the drag that starts at a pixel. Without one, dragging pans. */
    ondrag: (pixel: Xy) => Drag | undefined;
    onclick: (pixel: Xy, event: MouseEvent) => void;
    ondblclick: (pixel: Xy) => void;
    /** Says whether it has taken the key. `step` is the direction of an arrow. */
    onkey: (event: KeyboardEvent, step?: Xy) => boolean;
    children: Snippet;
  }

  /** In pixels. */
  const [CLICK_SLACK, PAN_STEP] = [4, 48];
  const ARROWS: Record<string, Xy> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

  let { camera, label, cursor, onhover, ondrag, onclick, ondblclick, onkey, children }: Props =
    $props();
  let pad: HTMLElement;
  let press: { from: Xy; isPrimary: boolean; drag?: Drag } | undefined;
  /** A dialog that opened before the `click` event would take it for one outside itself. */
  let clicked: Xy | undefined;

  function pixelOf({ clientX, clientY }: MouseEvent): Xy {
    const { left, top } = pad.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function panning(from: Xy): Drag {
    const move = (pixel: Xy) => {
      camera.pan(minus(pixel, from));
      from = pixel;
    };
    return { move, end() {} };
  }

  function onpointerdown(event: PointerEvent): void {
    if (!(event.target instanceof HTMLCanvasElement) || event.button > 1) return;
    pad.setPointerCapture(event.pointerId);
    press = { from: pixelOf(event), isPrimary: event.button === 0 };
  }

  function onpointermove(event: PointerEvent): void {
    const pixel = pixelOf(event);
    if (!press) return onhover(pixel);
    if (!press.drag && distance(pixel, press.from) < CLICK_SLACK) return;
    press.drag ??= (press.isPrimary && ondrag(press.from)) || panning(press.from);
    press.drag.move(pixel, event);
  }

  function onpointerup(): void {
    press?.drag?.end(true);
    [clicked, press] = [press?.isPrimary && !press.drag ? press.from : undefined, undefined];
  }

  function giveUp(): void {
    press?.drag?.end(false);
    press = undefined;
  }

  function onwheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch comes as a wheel with Ctrl, in much smaller steps.
    camera.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), pixelOf(event));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== pad) return;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const [step, zoom] = [hasModifier ? undefined : ARROWS[event.key], ZOOMS[event.key]];
    if (event.key === "Escape" && press) giveUp();
    else if (!onkey(event, step)) {
      if (hasModifier) return;
      if (step) camera.pan(times(step, -PAN_STEP));
      else if (zoom) camera.zoom(zoom);
      else if (event.key === "0") camera.fit();
      else return;
    }
    event.preventDefault();
  }
</script>

<!-- An application takes its own keys and pointer. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  bind:this={pad}
  role="application"
  aria-label={label}
  tabindex="0"
  style:cursor
  {onpointerdown}
  {onpointermove}
  {onpointerup}
  onpointercancel={giveUp}
  onclick={(event) => clicked && onclick(clicked, event)}
  ondblclick={(event) => ondblclick(pixelOf(event))}
  {onwheel}
  {onkeydown}
>
  {@render children()}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    outline: none;
    touch-action: none;
    user-select: none;
  }

  div:focus-visible::after {
    position: absolute;
    inset: 0;
    border: 2px solid var(--accent);
    content: "";
    pointer-events: none;
  }
</style>
