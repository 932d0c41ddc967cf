<!-- All about the selected instance. -->
<script lang="ts">
  import Anchor from "@lucide/svelte/icons/anchor";
  import Drama from "@lucide/svelte/icons/drama";
  import Trash2 from "@lucide/svelte/icons/trash-2";

  import type { CompareBoard, InstanceCard, InstanceDifferences } from "../protocol";
  import { attempt, reporting } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { openOnStage } from "./actions";
  import Differences from "./Differences.svelte";
  import Divergence from "./Divergence.svelte";
  import Flags from "./Flags.svelte";
  import Settings from "./Settings.svelte";

  interface Props {
    board: CompareBoard;
    card: InstanceCard;
    differences: InstanceDifferences | undefined;
    withLibrary: boolean;
  }

  let { board, card, differences, withLibrary = $bindable() }: Props = $props();
  let active = $state<"divergence" | "differences" | "flags" | "settings">("divergence");
  const { id } = $derived(card);
  const isBaseline = $derived(id === board.baseline);
  const tabs = $derived([
    { id: "divergence", title: "Divergence" },
    { id: "differences", title: "Now", count: differences?.count, tone: "plum" },
    { id: "flags", title: "Flags", count: card.flags.length, tone: "danger" },
    { id: "settings", title: "Settings" },
  ] as const);
</script>

<div class="toolbar">
  <h2 class="clipped spacer" title={card.title}>{card.title}</h2>
  <Button
    label="Open on the stage"
    icon={Drama}
    small
    disabled={card.run === null}
    onclick={() => reporting(openOnStage(card))}
  />
  <Button
    label="Make it the baseline"
    icon={Anchor}
    look="icon"
    disabled={isBaseline}
    onclick={() => attempt("SetBaseline", { id })}
  />
  <Button
    label="Remove the instance"
    icon={Trash2}
    look="icon"
    onclick={() => attempt("RemoveInstance", { id })}
  />
</div>
<Tabs label="The selected instance" tabs={[...tabs]} bind:active>
  <!-- What scrolls must be in reach of the keyboard. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="page" role="group" aria-label="Details" tabindex="0">
    {#if active === "settings"}
      <Settings {card} pins={board.pins} />
    {:else if active === "flags" || card.run === null}
      <Flags {card} />
    {:else if isBaseline}
      <Empty icon={Anchor} title="This is the baseline">
        {board.instances.length > 1
          ? "Select another instance"
          : "Add an instance, and change its settings,"}
        to see how it differs from this one.
      </Empty>
    {:else if active === "divergence"}
      <Divergence {card} />
    {:else}
      <Differences {differences} bind:withLibrary />
    {/if}
  </div>
</Tabs>

<style>
  h2 {
    padding-left: 4px;
    font-size: 13px;
    font-weight: 600;
  }

  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
    padding: 12px;
    overflow: hidden auto;
    overflow-wrap: anywhere;
  }

  .page > :global(*) {
    flex-shrink: 0;
  }

  .page :global(.caption:not(:first-child)) {
    margin-top: 8px;
  }
</style>
