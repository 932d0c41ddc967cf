<script lang="ts">
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import Trash2 from "@lucide/svelte/icons/trash-2";

  import type { PlanKind, PlanPiece } from "../../protocol";
  import Button from "../../ui/Button.svelte";
  import PlaceLink from "../../ui/PlaceLink.svelte";
  import type { Drafting } from "./drafting.svelte";

  const MARKS: Partial<Record<PlanKind, string>> = {
    door: "Closed",
    obstacle: "Low",
    prop: "Fixed",
    cast: "Player",
  };

  let { drafting, piece }: { drafting: Drafting; piece: PlanPiece } = $props();
  const { key, kind } = $derived(piece);
  const mark = $derived(MARKS[kind]);

  async function rename(input: HTMLInputElement): Promise<void> {
    const isDone = await drafting.apply(
      { verb: "Rename", key, name: input.value },
      `renaming the ${key}`,
    );
    if (!isDone) input.value = piece.name ?? "";
  }

  async function setMark(input: HTMLInputElement): Promise<void> {
    const isDone = await drafting.apply(
      { verb: "Mark", key, is_marked: input.checked },
      `changing the ${key}`,
    );
    if (!isDone) input.checked = piece.is_marked;
  }
</script>

<span class="caption">{kind}</span>
{#if kind !== "wall" && kind !== "outline"}
  <input
    aria-label="Name"
    placeholder="No name"
    size="12"
    value={piece.name}
    onchange={(event) => rename(event.currentTarget)}
  />
{/if}
{#if mark}
  <label>
    <input
      type="checkbox"
      checked={piece.is_marked}
      onchange={(event) => setMark(event.currentTarget)}
    />{mark}
  </label>
{/if}
{#if piece.corners.length === 0}<span class="muted">Code places it, in</span>{/if}
{#if piece.place}<PlaceLink place={piece.place} />{/if}
<span>
  {#if kind === "cast" || kind === "prop"}
    <Button
      label="Turn"
      icon={RotateCw}
      look="icon"
      small
      onclick={() => drafting.turn(piece, (piece.facing ?? 0) + 45)}
    />
  {/if}
  {#if kind !== "outline"}
    <Button label="Remove" icon={Trash2} look="icon" small onclick={() => drafting.remove(piece)} />
  {/if}
</span>

<style>
  label,
  span {
    display: flex;
    align-items: center;
    gap: 2px;
  }
</style>
