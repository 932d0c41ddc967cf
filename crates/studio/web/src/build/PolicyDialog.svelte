<script lang="ts">
  import { untrack } from "svelte";

  import type { CardPolicy } from "../protocol";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import { EFFECTORS } from "./wording";

  interface Props {
    policy: CardPolicy | null;
    onchange: (policy: CardPolicy | null) => unknown;
    onclose: () => void;
  }

  const KINDS = [
    ["All", "Stop them", "They start again when this layer is done."],
    ["Suppressing", "Take parts of the body", "They go on with the other parts."],
    ["Throttling", "Take a share", "Both go on, and their walks blend."],
    ["Alongside", "Leave them alone", "Both go on, and this one comes first."],
  ] as const;

  let { policy, onchange, onclose }: Props = $props();
  const old = untrack(() => policy);
  let kind = $state<(typeof KINDS)[number][0]>(old?.kind ?? "All");
  let effectors = $state(
    old && "effectors" in old && old.effectors.length > 0 ? old.effectors : ["legs"],
  );
  let percent = $state(
    old?.kind === "Throttling" ? Math.round(Number.parseFloat(old.share) * 100) || 30 : 30,
  );
  const hasParts = $derived(kind === "Suppressing" || kind === "Throttling");

  function onsubmit(): void {
    if (kind === "Throttling") onchange({ kind, effectors, share: String(percent / 100) });
    else if (kind === "Suppressing") onchange({ kind, effectors });
    else onchange(kind === "All" ? null : { kind });
    onclose();
  }
</script>

<Dialog title="What does it do to the layers below?" {onclose} {onsubmit}>
  <div role="radiogroup" aria-label="Policy">
    {#each KINDS as [value, title, detail] (value)}
      <label>
        <input type="radio" name="policy" {value} bind:group={kind} />
        {title} <span class="muted">{detail}</span>
      </label>
    {/each}
  </div>
  {#if hasParts}
    <div class="parts" role="group" aria-label="Parts of the body">
      {#each EFFECTORS as value (value)}
        <label><input type="checkbox" {value} bind:group={effectors} /> {value}</label>
      {/each}
    </div>
  {/if}
  {#if kind === "Throttling"}
    <label>
      Share <input class="spacer" type="range" min="5" max="95" step="5" bind:value={percent} />
      {percent}%
    </label>
  {/if}
  {#snippet actions()}
    <Button label="Cancel" onclick={onclose} />
    <Button
      label="Apply"
      look="primary"
      type="submit"
      disabled={hasParts && effectors.length === 0}
    />
  {/snippet}
</Dialog>

<style>
  label,
  .parts {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 28px;
  }

  .parts {
    gap: 18px;
  }

  .muted {
    font-size: 12px;
  }
</style>
