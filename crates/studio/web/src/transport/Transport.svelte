<script lang="ts">
  import Footprints from "@lucide/svelte/icons/footprints";
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
  import StepBack from "@lucide/svelte/icons/step-back";
  import StepForward from "@lucide/svelte/icons/step-forward";

  import { offerCommands } from "../shell/commands.svelte";
  import Button from "../ui/Button.svelte";
  import { deck as currentDeck, isDeckBorrowed } from "./deck.svelte";
  import RunChoice from "./RunChoice.svelte";
  import Scrubber from "./Scrubber.svelte";
  import { duration, position } from "./time";

  const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 50];

  const deck = $derived(currentDeck());
  const isMoving = $derived(deck !== undefined && deck.state !== "Paused");
  const isAtStart = $derived(!deck || (deck.ticks <= deck.start && !deck.cycles));
  const isAtEnd = $derived(!deck || deck.isOver);

  const restart = () => deck?.restart();
  const back = () => deck?.seek(Math.max(deck.start, deck.cycles ? deck.ticks : deck.ticks - 1));
  const forward = () => deck?.seek(deck.ticks + 1);
  const toggle = () => (isMoving ? deck?.pause() : deck?.play());
  const step = () => deck?.stepDecision?.();

  offerCommands(() => [
    { title: "Play or pause", keys: "Mod+Enter", run: toggle },
    { title: "Play or pause", keys: "Space", run: toggle, isUnlisted: true },
    { title: "Restart the run", keys: "Mod+Shift+Enter", run: restart },
    { title: "Go back one tick", keys: ",", run: back },
    { title: "Go forward one tick", keys: ".", run: forward },
    { title: "Step one decision", detail: "of the selected character", keys: "F10", run: step },
    { title: "Rewind to the start", run: () => deck?.seek(deck.start) },
    { title: "Go to the latest tick", run: () => deck?.seek(deck.frontier) },
  ]);
</script>

<div class="transport" role="group" aria-label="Transport">
  <div class="keys">
    <Button
      label="Restart"
      keys="Mod+Shift+Enter"
      icon={RotateCcw}
      look="icon"
      disabled={!deck}
      onclick={restart}
    />
    <Button
      label="Back one tick"
      keys=","
      icon={StepBack}
      look="icon"
      disabled={isAtStart}
      onclick={back}
    />
    <button
      class="play"
      aria-label={isMoving ? "Pause" : "Play"}
      title="{isMoving ? 'Pause' : 'Play'} (Space)"
      disabled={isAtEnd && !isMoving}
      onclick={toggle}
    >
      {#if isMoving}<Pause size={15} fill="currentColor" />{:else}<Play
          size={15}
          fill="currentColor"
        />{/if}
    </button>
    <Button
      label="Forward one tick"
      keys="."
      icon={StepForward}
      look="icon"
      disabled={isAtEnd}
      onclick={forward}
    />
    {#if !isDeckBorrowed()}
      <Button
        label="Step one decision"
        keys="F10"
        icon={Footprints}
        look="icon"
        disabled={isAtEnd}
        onclick={step}
      />
    {/if}
  </div>
  <Scrubber {deck} />
  <div class="clock" role="timer" aria-label="Position" aria-busy={deck?.state === "Winding"}>
    <strong>{position(deck?.ticks ?? 0, deck?.cycles)}</strong>
    <span class="muted">{duration(deck?.ticks ?? 0, deck?.tickMs ?? 0)}</span>
  </div>
  <select
    aria-label="Speed"
    title="Speed"
    disabled={!deck}
    value={deck?.speed ?? 1}
    onchange={(event) => deck?.setSpeed(Number(event.currentTarget.value))}
  >
    {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
  </select>
  {#if !isDeckBorrowed()}<RunChoice />{/if}
</div>

<style>
  .transport {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
  }

  .keys {
    display: flex;
    align-items: center;
    gap: 2px;
  }

  .play {
    display: grid;
    place-items: center;
    width: 32px;
    height: 32px;
    margin: 0 2px;
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);
    outline-offset: 1px;
  }

  .play:disabled {
    opacity: 0.4;
  }

  .clock {
    display: grid;
    flex: none;
    min-width: 66px;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    line-height: 1.25;
  }

  strong {
    font-size: 12px;
    font-weight: 600;
  }
</style>
