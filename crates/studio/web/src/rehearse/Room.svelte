<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import UserPlus from "@lucide/svelte/icons/user-plus";

  import type { RehearsalRoom } from "../protocol";
  import Button from "../ui/Button.svelte";
  import Actor from "./Actor.svelte";
  import type { Director } from "./director.svelte";
  import Newcomer from "./Newcomer.svelte";
  import { askProp, askProperty, describe, nameOf, shown } from "./prompts";
  import Properties from "./Properties.svelte";

  let { director, room }: { director: Director; room: RehearsalRoom } = $props();
  let isCasting = $state(false);
  const latest = $derived(room.deeds.at(-1));

  async function addProp(): Promise<void> {
    const code = await askProp(director);
    const name = code && (await askProperty(director, `Name a property of the ${shown(code)}.`));
    if (code && name) await describe(director, { name: shown(code), code }, name);
  }
</script>

<div class="toolbar">
  <p class="clipped spacer" role="status">
    {latest ? `${latest.text}.` : "Set the scene, and then give somebody an order."}
  </p>
  <Button label="Add a prop" icon={Plus} onclick={addProp} />
  <Button
    label="Add a character"
    icon={UserPlus}
    look={room.cast.length === 0 ? "primary" : "plain"}
    onclick={() => (isCasting = true)}
  />
</div>
<div class="cast">
  {#each room.cast as player, number (player.subject.name)}<Actor
      {director}
      {player}
      {number}
    />{/each}
</div>
<ul aria-label="The setting and the props">
  {#each room.things as subject (subject.name)}
    <li aria-label={nameOf(subject)}>
      <strong>{nameOf(subject)}</strong>
      <Properties {director} {subject} />
    </li>
  {/each}
</ul>
{#if isCasting}<Newcomer {director} onclose={() => (isCasting = false)} />{/if}

<style>
  p {
    padding-left: 6px;
    font-weight: 500;
  }

  .cast {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    place-content: safe center;
    gap: 12px;
    padding: 14px;
    overflow-y: auto;
    background: var(--sunken);
  }

  ul {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 6px 20px;
    max-height: 25%;
    padding: 10px 14px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }

  li {
    display: flex;
    align-items: baseline;
    gap: 6px;
  }

  strong {
    font-weight: 600;
    white-space: nowrap;
  }
</style>
