<!-- Which behaviors and conditions of the run cost most. -->
<script lang="ts">
  import Gauge from "@lucide/svelte/icons/gauge";

  import type { RunProfile } from "../../protocol";
  import { attempt } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Empty from "../../ui/Empty.svelte";
  import Expenses from "./Expenses.svelte";

  let profile = $state.raw<RunProfile>();
  let isMeasuring = $state(false);

  async function measure(): Promise<void> {
    isMeasuring = true;
    try {
      profile = await attempt("ProfileRun", {});
    } finally {
      isMeasuring = false;
    }
  }
</script>

<div class="toolbar">
  <Button label="Measure the run" icon={Gauge} small disabled={isMeasuring} onclick={measure} />
  <span class="muted spacer" role="status">
    {#if isMeasuring}
      Playing it again…
    {:else if profile}
      Steps and conditions took {profile.ms.toFixed(2)} ms before tick {profile.ticks}.
    {/if}
  </span>
</div>
{#if profile && profile.ms > 0}
  <div class="tables">
    <Expenses subject="Behavior" runs="Steps" rows={profile.behaviors} />
    <Expenses subject="Condition" runs="Tests" rows={profile.conditions} />
  </div>
{:else}
  <Empty icon={Gauge} title="See what costs most">
    Play for a while, then measure. The run so far is played again in the background.
  </Empty>
{/if}

<style>
  .toolbar {
    min-height: 30px;
    font-size: 12px;
  }

  .tables {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(400px, 1fr));
    align-items: start;
    gap: 0 20px;
    min-height: 0;
    padding: 0 8px;
    overflow-y: auto;
  }
</style>
