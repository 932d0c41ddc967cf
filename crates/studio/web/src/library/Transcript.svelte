<!-- A demo in words. A click on a line goes to its moment. -->
<script lang="ts">
  import type { DemoReel } from "../protocol";
  import Badge from "../ui/Badge.svelte";
  import { timeOf } from "./playback.svelte";

  interface Props {
    reel: DemoReel;
    /** How many ticks have been played. */
    tick: number;
    onseek: (tick: number) => void;
  }

  let { reel, tick, onseek }: Props = $props();
  let list: HTMLElement;
  const played = $derived(reel.lines.findLastIndex((it) => it.tick < tick) + 1);
  const latest = $derived(reel.lines[played - 1]?.tick);

  $effect(() => {
    list.children[Math.max(played - 1, 0)]?.scrollIntoView({ block: "nearest" });
  });
</script>

<ol aria-label="Transcript" bind:this={list}>
  {#each reel.lines as line, index (index)}
    <li>
      <button
        class={[line.kind, { ahead: index >= played }]}
        aria-current={line.tick === latest}
        tabindex={index === Math.max(played - 1, 0) ? 0 : -1}
        onclick={() => onseek(line.tick + 1)}
      >
        <time class="muted">{timeOf(line.tick, reel)}</time>
        <span>
          {line.text}
          {#if line.mishap && line.until < tick}<Badge text={line.mishap} tone="warning" />{/if}
        </span>
      </button>
    </li>
  {:else}
    <li class="muted silence">Nobody does anything to be seen in this take.</li>
  {/each}
</ol>

<style>
  ol {
    flex: 1;
    min-height: 0;
    padding: 6px;
    overflow: auto;
    list-style: none;
  }

  li {
    scroll-margin: 32px;
  }

  button {
    display: flex;
    align-items: baseline;
    gap: 10px;
    width: 100%;
    padding: 3px 8px;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-current="true"] {
    background: var(--accent-tint);
  }

  time {
    flex: none;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }

  .detail span,
  .input span {
    font: 11.5px/1.6 var(--mono);
  }

  .input {
    color: var(--accent);
  }

  .trouble {
    color: var(--danger);
  }

  .ending {
    font-weight: 600;
  }

  .ahead {
    color: var(--muted);
  }

  .silence {
    padding: 8px;
  }
</style>
