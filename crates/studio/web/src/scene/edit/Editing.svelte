<!-- What lies over the floor in edit mode. -->
<script lang="ts">
  import Button from "../../ui/Button.svelte";
  import Prose from "../../ui/Prose.svelte";
  import CastDialog from "./CastDialog.svelte";
  import type { Drafting } from "./drafting.svelte";
  import PieceForm from "./PieceForm.svelte";

  let { drafting }: { drafting: Drafting } = $props();
  const plan = $derived(drafting.plan.value);
</script>

{#if drafting.plan.refusal}
  <div role="status">
    <span>The scene cannot be edited yet: <Prose text={drafting.plan.refusal} />.</span>
  </div>
{:else if plan && !plan.has_floor}
  <div>
    <span>A floor gives the cast bodies, which walk, see and hear.</span>
    <Button
      label="Add a floor"
      look="primary"
      small
      onclick={() => drafting.apply({ verb: "AddFloor" }, "adding a floor")}
    />
  </div>
{:else if drafting.selected && drafting.tool === "select"}
  <div role="group" aria-label="The {drafting.selected.key}">
    {#key drafting.selected.key}<PieceForm {drafting} piece={drafting.selected} />{/key}
  </div>
{/if}

{#if plan && drafting.castingAt}<CastDialog {drafting} {plan} at={drafting.castingAt} />{/if}

<style>
  div {
    position: absolute;
    bottom: 8px;
    left: 8px;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
    max-width: calc(100% - 126px);
    padding: 5px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    font-size: 12px;
  }
</style>
