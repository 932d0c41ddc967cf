<!-- A character's last directions, each with its conflicts and decisions. -->
<script lang="ts">
  import type { DirectionRow } from "../../protocol";
  import Badge from "../../ui/Badge.svelte";
  import Button from "../../ui/Button.svelte";
  import type { Tone } from "../../ui/icon";
  import TickLink from "../../ui/TickLink.svelte";
  import { giveAndPlay } from "../run.svelte";

  interface Props {
    who: string;
    /** The character, as a take spells it. */
    spelled: string;
    directions: DirectionRow[];
    shown: string | undefined;
    onshow: (key: string) => void;
  }

  const TONES: Record<string, Tone> = {
    accepted: "accent",
    "under way": "teal",
    done: "good",
    failed: "danger",
    refused: "warning",
  };

  let { who, spelled, directions, shown, onshow }: Props = $props();
</script>

<!-- What scrolls must be in reach of the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section aria-label="Directions" tabindex="0">
  {#each directions as it, index (index)}
    <article aria-label={it.title}>
      <header>
        <strong class="clipped">{it.title}</strong>
        <Badge text={it.status} tone={TONES[it.status]} />
        {#if it.is_late}<Badge text="late" tone="warning" />{/if}
        <span class="spacer"></span>
        {#if it.is_over}
          <TickLink tick={it.given} />
        {:else}
          <Button label="Withdraw" small onclick={() => giveAndPlay(`${spelled} withdraw`)} />
        {/if}
      </header>
      {#each it.remarks as remark, at (at)}<p class="muted">{remark}</p>{/each}
      {#each it.transitions as { choice, to, tick }, at (at)}
        {const key = $derived(`${it.given} ${at}`)}
        <button class="decision" aria-pressed={key === shown} onclick={() => onshow(key)}>
          <span class="choice">{choice}</span>
          <span class="clipped spacer">{to}</span>
          <span>{tick}</span>
        </button>
      {/each}
    </article>
  {:else}
    <p class="muted">{who} has had no direction yet. Pick a goal, at any moment.</p>
  {/each}
</section>

<style>
  section {
    padding: 10px;
    overflow: hidden auto;
    border-inline: 1px solid var(--line);
  }

  article + article {
    margin-top: 12px;
  }

  header,
  .decision {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 24px;
    white-space: nowrap;
  }

  p {
    margin-bottom: 2px;
    font-size: 12px;
  }

  .decision {
    width: 100%;
    padding: 0 6px;
    border-radius: var(--radius);
    text-align: left;
  }

  .decision:hover {
    background: var(--hover);
  }

  .decision[aria-pressed="true"] {
    background: var(--accent-tint);
  }

  .choice {
    flex: 0 0 54px;
    font-weight: 600;
  }
</style>
