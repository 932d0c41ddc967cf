<!-- The form that gives a direction. -->
<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";

  import type { Directable } from "../../protocol";
  import Button from "../../ui/Button.svelte";
  import { literal } from "../../ui/literal";
  import Arguments from "../Arguments.svelte";
  import { giveAndPlay } from "../run.svelte";

  let { directable, onspot }: { directable: Directable; onspot: () => void } = $props();

  let position = $state(0);
  let urgency = $state<number | null>(5);
  let within = $state<number | null>(null);
  let reason = $state("");

  const goal = $derived(directable.goals[position]);
  // The goals come anew with each pause, which must not empty the fields.
  const blanks = $derived(JSON.stringify(goal?.parameters ?? []));
  let fields = $derived(JSON.parse(blanks) as Directable["goals"][number]["parameters"]);
  const groups = $derived([
    ...Map.groupBy(directable.goals.entries(), ([, it]) => it.group || "At the root"),
  ]);

  function direct(event: SubmitEvent): void {
    event.preventDefault();
    const words = [
      `${directable.who} direct ${goal?.name}(${fields.map((it) => literal(it)).join(", ")})`,
      urgency !== null && urgency !== 5 && `urgency ${urgency}`,
      within !== null && `within ${within} seconds`,
      reason.trim() !== "" && `because ${JSON.stringify(reason.trim())}`,
    ];
    void giveAndPlay(words.filter(Boolean).join(" "));
  }
</script>

<form aria-label="Give a direction" onsubmit={direct}>
  <select aria-label="Goal" bind:value={position}>
    {#each groups as [label, goals] (label)}
      <optgroup {label}>
        {#each goals as [index, { name }] (index)}<option value={index}>{name}</option>{/each}
      </optgroup>
    {/each}
  </select>
  {#key blanks}<Arguments bind:fields />{/key}
  <div>
    <label>Urgency <input type="number" min="0" max="10" bind:value={urgency} /></label>
    <label title="The deadline, in seconds">
      Within <input type="number" min="0.1" step="any" placeholder="∞ s" bind:value={within} />
    </label>
  </div>
  <input aria-label="Reason" placeholder="A reason to give, if any" bind:value={reason} />
  <div>
    <Button label="Direct" look="primary" type="submit" disabled={!goal} />
    <Button label="Spot the direction" look="quiet" icon={Eye} onclick={onspot} />
  </div>
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 10px;
    overflow: hidden auto;
  }

  form > :global(*) {
    flex: none;
  }

  div,
  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 5px;
  }

  label input {
    width: 54px;
  }
</style>
