<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import GripVertical from "@lucide/svelte/icons/grip-vertical";

  import type { Card, CardAt, CardView, Formula } from "../protocol";
  import Badge from "../ui/Badge.svelte";
  import Button from "../ui/Button.svelte";
  import ContextMenu from "../ui/ContextMenu.svelte";
  import type { Menu } from "../ui/menu";
  import PromptDialog from "../write/PromptDialog.svelte";
  import Chip from "../ui/Chip.svelte";
  import type { Desk } from "./desk.svelte";
  import { dragging } from "./dragging.svelte";
  import Hints from "./Hints.svelte";
  import { lightOf } from "./lights";
  import { gripId, movesOf, nudge } from "./moves";
  import PolicyDialog from "./PolicyDialog.svelte";
  import {
    askAdverbs,
    askDeed,
    askRest,
    askTrigger,
    type Findings,
    findingsOf,
    retriggered,
  } from "./questions";
  import Sentence from "./Sentence.svelte";
  import Stack from "./Stack.svelte";
  import Trigger from "./Trigger.svelte";
  import { numberOf, policyWords, textOf } from "./wording";

  interface Props {
    desk: Desk;
    view: CardView;
    at: CardAt;
    siblings: CardView[];
    around: Findings;
  }

  let { desk, view, at, siblings, around }: Props = $props();
  let box: HTMLElement;
  let menu = $state.raw<Menu>();
  let dialog = $state<"policy" | "name">();

  const card = $derived(view.card);
  const name = $derived(`layer ${numberOf(at.trail)}`);
  const found = $derived([...around, ...findingsOf(desk, card.trigger)]);
  const light = $derived(lightOf(desk, view.place));
  const role = $derived(card.deed && desk.entryOf(card.deed)?.role);
  const hasEnd = $derived(card.deed !== null && !(role?.kind === "Behavior" && role.is_stack));

  function change(part: Partial<Card> | undefined): void {
    if (!part || Object.values<unknown>(part).includes(undefined)) return;
    void desk.edit({ verb: "Change", at, card: { ...card, ...part } }, `changing ${name}`);
  }

  async function retrigger(trigger: Formula | null | undefined): Promise<void> {
    if (trigger !== undefined) change(await retriggered(desk, card, trigger, around));
  }

  async function restyle(): Promise<void> {
    change({ adverbs: await askAdverbs(desk, card.adverbs) });
  }

  function showMenu({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { right, bottom } = currentTarget.getBoundingClientRect();
    const items = movesOf(desk, at, siblings, () => (dialog = "name"));
    menu = { label: `Layer ${numberOf(at.trail)}`, x: right - 210, y: bottom + 4, items };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    void nudge(desk, at, event.key === "ArrowUp" ? -1 : 1, siblings.length);
  }

  function ondragstart({ dataTransfer }: DragEvent): void {
    dataTransfer?.setData("text/plain", view.source);
    dataTransfer?.setDragImage(box, 16, 16);
    dragging.from = at;
  }
</script>

<div
  class={["card", { off: card.is_off, lit: light?.tone }]}
  style:--light="var(--{light?.tone ?? 'line-strong'})"
  bind:this={box}
>
  <button
    id={gripId(at)}
    class="grip"
    draggable="true"
    aria-label="Move {name}"
    title="Drag it, or press the up and down arrows"
    {ondragstart}
    ondragend={() => dragging.end()}
    {onkeydown}
  >
    <GripVertical size={14} />{numberOf(at.trail)}
  </button>

  <div class="body">
    {#if view.comment}<p class="muted comment">{view.comment}</p>{/if}
    {#if view.is_by_hand}
      <pre>{view.source}</pre>
    {:else}
      <p class="sentence">
        {#if card.trigger}
          <strong>When</strong>
          <Trigger {desk} formula={card.trigger} onchange={retrigger} />
        {:else}
          <Chip
            text="Always"
            tip="Give it a condition"
            look="joint"
            onclick={async () => retrigger(await askTrigger(desk, "When?"))}
          />
        {/if}
        <span class="comma">,</span>
        {#if card.deed}
          <Sentence
            {desk}
            call={card.deed}
            {found}
            tip="Do something else"
            onwords={async () => change(await askDeed(desk, found))}
            onchange={(deed) => change({ deed })}
          />
        {:else}
          <span class="words">go by this stack</span>
        {/if}
        {#if card.adverbs}
          <Chip
            text={textOf(card.adverbs) ?? card.adverbs}
            tip="Change the manner"
            look="value"
            onclick={restyle}
          />
        {/if}
      </p>
      <p class="options">
        <Chip
          text={policyWords(card.policy)}
          tip="Change what it does to the layers below"
          look="minor"
          onclick={() => (dialog = "policy")}
        />
        {#if hasEnd && card.trigger}
          ·
          <Chip
            text={card.finishes ? "runs to its end" : "only while that holds"}
            tip="Switch whether it goes on when its condition stops holding"
            look="minor"
            onclick={() => change({ finishes: !card.finishes })}
          />
        {/if}
        {#if hasEnd}
          ·
          <Chip
            text={card.every ? `rests ${card.every}` : "repeats"}
            tip="Change how soon it may start again"
            look="minor"
            onclick={async () => change({ every: await askRest(desk) })}
          />
        {/if}
        {#if !card.adverbs}
          · <Chip text="+ how" tip="Say in what manner" look="minor" onclick={restyle} />
        {/if}
        <span class="spacer"></span>
        {#if light}<Badge {...light} />{/if}
      </p>
    {/if}
    <Hints {desk} {at} />
  </div>

  <div class="tools">
    <button
      role="switch"
      aria-checked={!card.is_off}
      aria-label="Use {name}"
      title={card.is_off ? "Switch it on" : "Switch it off"}
      onclick={() => desk.edit({ verb: "Switch", at }, `switching ${name}`)}
    ></button>
    <Button label="More for {name}" icon={Ellipsis} look="icon" small onclick={showMenu} />
  </div>

  {#if !card.deed && !view.is_by_hand}
    <div class="nested"><Stack {desk} cards={view.nested} {at} around={found} /></div>
  {/if}
</div>

{#if menu}<ContextMenu {menu} onclose={() => (menu = undefined)} />{/if}
{#if dialog === "policy"}
  <PolicyDialog
    policy={card.policy}
    onchange={(policy) => change({ policy })}
    onclose={() => (dialog = undefined)}
  />
{:else if dialog === "name"}
  <PromptDialog
    prompt={{
      title: "Name this stack",
      label: "One word, such as keepWatch",
      value: "",
      verb: "Name it",
      hint: "It joins the menu of things to do, for every character.",
      submit: (given) => desk.write({ verb: "Name", at, name: given }, `naming ${name}`),
    }}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .card {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    gap: 0 6px;
    padding: 8px 8px 6px 4px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }

  .lit {
    border-color: var(--light);
    box-shadow: inset 3px 0 var(--light);
  }

  .off {
    border-style: dashed;
    background: var(--sunken);
  }

  .off > .body > .sentence :global(:is(button, strong)) {
    color: var(--muted);
    text-decoration: line-through;
  }

  .grip,
  .tools {
    display: flex;
    align-items: center;
    height: 24px;
  }

  .grip {
    padding: 0 2px;
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    cursor: grab;
  }

  .tools {
    gap: 4px;
  }

  .sentence,
  .options {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 3px 1px;
  }

  .sentence {
    font-size: 14px;
  }

  .sentence > strong {
    padding: 1px 3px;
    font-weight: 600;
  }

  .words {
    padding: 0 3px;
  }

  .comma {
    margin-left: -3px;
  }

  .options {
    align-items: center;
    min-height: 22px;
    margin-top: 2px;
    color: var(--muted);
  }

  .comment,
  pre {
    padding: 2px 3px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .nested {
    grid-column: 1 / -1;
    margin: 6px 0 2px 18px;
  }

  [role="switch"] {
    width: 26px;
    height: 16px;
    padding: 2px;
    border-radius: 8px;
    background: var(--line-strong);
    outline-offset: 1px;
  }

  [role="switch"]::before {
    display: block;
    width: 12px;
    height: 12px;
    border-radius: 6px;
    background: var(--surface);
    content: "";
  }

  [aria-checked="true"] {
    padding-left: 12px;
    background: var(--accent);
  }
</style>
