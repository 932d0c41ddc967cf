<!-- The cards of one stack, from the top down, and the way to add one. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";

  import type { CardAt, CardView } from "../protocol";
  import Button from "../ui/Button.svelte";
  import type { Desk } from "./desk.svelte";
  import { dragging } from "./dragging.svelte";
  import LayerCard from "./LayerCard.svelte";
  import { inside, slotFor } from "./moves";
  import { ALWAYS, askDeed, askTrigger, BLANK, type Findings, findingsOf } from "./questions";
  import { numberOf } from "./wording";

  interface Props {
    desk: Desk;
    cards: CardView[];
    /** That of the card that holds it. At the top the trail is empty. */
    at: CardAt;
    around?: Findings;
  }

  let { desk, cards, at, around = [] }: Props = $props();
  const isTop = $derived(at.trail.length === 0);

  async function add(): Promise<void> {
    const trigger = await askTrigger(desk, "When?", [ALWAYS]);
    if (trigger === undefined) return;
    const deed = await askDeed(desk, [...around, ...findingsOf(desk, trigger)]);
    if (!deed) return;
    const slot = inside(at, slotFor(cards, trigger !== null));
    await desk.edit(
      { verb: "Add", at: slot, card: { ...BLANK, ...deed, trigger } },
      "adding a layer",
    );
  }

  function hover(event: DragEvent & { currentTarget: HTMLElement }, index: number): void {
    const { top, height } = event.currentTarget.getBoundingClientRect();
    dragging.hover(event, inside(at, index + Number(event.clientY > top + height / 2)));
  }
</script>

<!-- The grip's arrow keys and the card's menu do all that a drag does. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  ondragover={(event) => dragging.hover(event, inside(at, cards.length))}
  ondrop={(event) => dragging.drop(event, desk)}
>
  <ol aria-label={isTop ? "Layers" : `Stack ${numberOf(at.trail)}`}>
    {#each cards as view, index (index)}
      {const own = $derived(inside(at, index))}
      <li
        aria-label="Layer {numberOf(own.trail)}"
        class={{ target: dragging.isOver(own) }}
        ondragover={(event) => hover(event, index)}
      >
        <LayerCard {desk} {view} at={own} siblings={cards} {around} />
      </li>
    {/each}
  </ol>
  <div class={["end", { target: dragging.isOver(inside(at, cards.length)) }]}>
    <Button
      label={isTop ? "Add a layer" : `Add to stack ${numberOf(at.trail)}`}
      icon={Plus}
      look={!isTop ? "quiet" : cards.length === 0 ? "primary" : "plain"}
      small={!isTop}
      onclick={add}
    />
  </div>
</div>

<style>
  ol {
    padding: 0;
    list-style: none;
  }

  li,
  .end {
    padding: 3px 0;
    border-top: 2px solid transparent;
  }

  .target {
    border-color: var(--accent);
  }
</style>
