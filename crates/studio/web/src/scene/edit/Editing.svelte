<!-- The strip below the floor in edit mode. -->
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
{:else}
  <div class="muted">Each change is an edit of {plan?.path}, which Ctrl+Z undoes.</div>
{/if}

{#if plan && drafting.castingAt}<CastDialog {drafting} {plan} at={drafting.castingAt} />{/if}

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    height: 38px;
    padding: 0 12px;
    overflow: hidden;
    border-top: 1px solid var(--line);
    font-size: 12px;
  }
</style>
