<script lang="ts">
  import { tick } from "svelte";

  import { live } from "../../shell/live.svelte";
  import Badge from "../../ui/Badge.svelte";
  import { EVENT_LOOKS } from "../events/looks";
  import { revision } from "../run.svelte";

  /** A script speaks its choices, so their cues need not be shown. */
  let { hidesCues }: { hidesCues?: boolean } = $props();
  const story = live("ReadStory", () => ({}), revision);
  const last = $derived(story.value?.at(-1)?.index);
  let box: HTMLElement;
  let height = $state(0);

  $effect(() => {
    void [last, height];
    void tick().then(() => box?.scrollTo(0, box.scrollHeight));
  });
</script>

<!-- What scrolls must be in reach of the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="log" aria-label="Story" tabindex="0" bind:this={box} bind:clientHeight={height}>
  {#each (story.value ?? []).filter((it) => !hidesCues || it.kind !== "Cue") as line (`${line.index} ${line.kind}`)}
    {#if line.kind === "Cue" || line.kind === "Ending"}
      <p class="clipped">
        <Badge
          {...EVENT_LOOKS[line.kind]}
          text={line.kind === "Cue" ? line.title : `ending ${line.title}`}
        />
      </p>
    {:else}
      <p class={{ printed: line.kind === "Print" }}>{line.title}</p>
    {/if}
  {:else}
    <p class="muted">What the player reads appears here, once the scene plays.</p>
  {/each}
</div>

<style>
  div {
    flex: 1 1 0;
    min-height: 60px;
    padding: 10px 12px 4px;
    overflow: hidden auto;
  }

  p {
    margin-bottom: 6px;
    overflow-wrap: anywhere;
  }

  .printed {
    font: 12px/1.5 var(--mono);
    white-space: pre-wrap;
  }
</style>
