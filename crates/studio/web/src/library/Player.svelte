<!-- One take of a demo: its picture, its controls and its transcript. -->
<script lang="ts">
  import FastForward from "@lucide/svelte/icons/fast-forward";
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
  import { untrack } from "svelte";

  import type { DemoReel, DemoSubject } from "../protocol";
  import SceneView from "../scene/SceneView.svelte";
  import { offerCommands } from "../shell/commands.svelte";
  import { live } from "../shell/live.svelte";
  import Button from "../ui/Button.svelte";
  import { Playback, timeOf } from "./playback.svelte";
  import Transcript from "./Transcript.svelte";

  let { subject, reel }: { subject: DemoSubject; reel: DemoReel } = $props();
  const playback = new Playback(untrack(() => reel));
  const frame = live("ViewDemo", () => ({ subject, take: reel.take, ticks: playback.tick }));
  const toggleLabel = $derived(playback.isPlaying ? "Pause the demo" : "Play the demo");
  const time = $derived(timeOf(playback.tick - 1, reel));

  offerCommands(() => [
    { title: toggleLabel, run: () => playback.toggle() },
    { title: "Restart the demo", run: () => playback.restart() },
  ]);
</script>

<div class="picture">
  {#if frame.value}<SceneView {...frame.value} smooth={playback.isPlaying} />{/if}
</div>
<div class="toolbar">
  <Button
    label={toggleLabel}
    icon={playback.isPlaying ? Pause : Play}
    look="icon"
    onclick={() => playback.toggle()}
  />
  <Button
    label="Restart the demo"
    icon={RotateCcw}
    look="icon"
    onclick={() => playback.restart()}
  />
  <input
    class="spacer"
    type="range"
    aria-label="Time in the demo"
    aria-valuetext={time}
    min="1"
    max={reel.length}
    bind:value={() => playback.tick, (tick) => playback.seek(tick)}
  />
  <span class="time muted">
    {time}
    {#if playback.isPlaying && playback.isInLull}<FastForward size={12} />{/if}
  </span>
</div>
{#if reel.about}<p class="muted">{reel.about}</p>{/if}
<Transcript {reel} tick={playback.tick} onseek={(tick) => playback.seek(tick)} />

<style>
  .picture {
    flex: 0 1 260px;
    min-height: 160px;
    border-bottom: 1px solid var(--line);
    background: var(--scene-ground);
  }

  .time {
    display: flex;
    align-items: center;
    gap: 3px;
    width: 56px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  p {
    padding: 10px 14px 2px;
    font-size: 12px;
  }
</style>
