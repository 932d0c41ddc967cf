<script lang="ts">
  import { untrack } from "svelte";

  import type { FoundBehavior } from "../../protocol";
  import { navigation } from "../../shell/navigation.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { literal } from "../../ui/literal";
  import Arguments from "../Arguments.svelte";
  import { askWhy } from "../panels.svelte";
  import { give, giveAndPlay } from "../run.svelte";
  import { chosen } from "./chosen.svelte";

  let { found }: { found: FoundBehavior[] } = $props();
  let position = $state(
    untrack(() =>
      Math.max(
        0,
        found.findIndex((it) => it.who === navigation.character),
      ),
    ),
  );
  let isForced = $state(true);
  const behavior = $derived(found[position]);
  let fields = $derived(behavior?.parameters ?? []);

  const close = () => (chosen.behaviors = undefined);

  async function run(): Promise<void> {
    if (!behavior) return;
    const { who, choice, start } = behavior;
    const line = `${start}(${fields.map((it) => literal(it)).join(", ")})`;
    navigation.character = who;
    close();
    if (!isForced || (await give(choice))) await giveAndPlay(line);
  }

  function whyNot(): void {
    if (behavior) void askWhy(behavior.who, { kind: "Not", subject: behavior.subject });
    close();
  }
</script>

<Dialog title="Run from {behavior?.title}" onclose={close} onsubmit={run}>
  <label class="who">
    Character
    <select bind:value={position}>
      {#each found as { who }, index (who)}<option value={index}>{who}</option>{/each}
    </select>
  </label>
  {#if behavior?.can_start}
    <Arguments bind:fields />
    <label>
      <input type="checkbox" bind:checked={isForced} /> Choose it, whatever its precondition and rivals
    </label>
  {:else}
    <p class="muted">A wrap-on has no goal of its own. It runs with the step that it is for.</p>
  {/if}
  {#snippet actions()}
    <Button label="Why not?" onclick={whyNot} />
    <span class="spacer"></span>
    <Button label="Cancel" onclick={close} />
    <Button label="Run" look="primary" type="submit" disabled={!behavior?.can_start} />
  {/snippet}
</Dialog>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .who {
    display: grid;
    grid-template-columns: 40% 1fr;
    gap: 8px;
  }
</style>
