<script lang="ts">
  import type { Deck } from "./deck.svelte";
  import { position } from "./time";

  let { deck }: { deck: Deck | undefined } = $props();
  /** Where the author has put the thumb, while the run is on its way there. */
  let wanted = $state<number>();

  const start = $derived(deck?.start ?? 0);
  const end = $derived(Math.max(deck?.frontier ?? 0, start + 1));
  const shown = $derived(wanted ?? deck?.ticks ?? 0);
  const share = (ticks: number) => Math.min(1, Math.max(0, (ticks - start) / (end - start)));

  async function scrub(ticks: number): Promise<void> {
    wanted = ticks;
    await deck?.seek(ticks);
    if (wanted === ticks) wanted = undefined;
  }
</script>

<div class="scrubber">
  <input
    type="range"
    aria-label="Tick"
    aria-valuetext={position(shown)}
    min={start}
    max={end}
    value={shown}
    disabled={!deck || deck.frontier <= start}
    style:--played="{share(shown) * 100}%"
    oninput={(event) => scrub(event.currentTarget.valueAsNumber)}
  />
  {#each deck?.marks ?? [] as mark, index (index)}
    <button
      aria-label={mark.label}
      title={mark.label}
      style:left="calc(6px + (100% - 12px) * {share(mark.ticks)})"
      style:color="var(--{mark.tone})"
      onclick={() => deck?.seek(mark.ticks)}
    ></button>
  {/each}
</div>

<style>
  .scrubber {
    position: relative;
    display: flex;
    flex: 1;
    min-width: 80px;
    margin: 0 4px;
  }

  input {
    flex: 1;
    height: 20px;
    margin: 0;
    border-radius: 10px;
    background: linear-gradient(to right, var(--accent) var(--played), var(--line-strong) 0)
      center / 100% 4px no-repeat;
    appearance: none;
    cursor: pointer;
  }

  input::-webkit-slider-thumb {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--accent);
    appearance: none;
  }

  input::-moz-range-thumb {
    width: 12px;
    height: 12px;
    border: 0;
    border-radius: 50%;
    background: var(--accent);
  }

  button {
    position: absolute;
    top: -7px;
    width: 11px;
    height: 9px;
    background: currentColor;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    translate: -50%;
  }

  button:focus-visible {
    scale: 1.5;
  }
</style>
