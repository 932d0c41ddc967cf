<!-- One event, and what can be done with it. -->
<script lang="ts">
  import type { RunEvent } from "../../protocol";
  import { news } from "../../shell/connection.svelte";
  import Badge from "../../ui/Badge.svelte";
  import Button from "../../ui/Button.svelte";
  import PlaceLink from "../../ui/PlaceLink.svelte";
  import TickLink from "../../ui/TickLink.svelte";
  import CharacterLink from "../CharacterLink.svelte";
  import { panels } from "../panels.svelte";
  import { addExpectation } from "../takes/takes.svelte";
  import { EVENT_LOOKS } from "./looks";
  import { askAbout, askAboutEnd } from "./questions";

  /** An expectation with a deadline leaves this much room for later edits. */
  const SLACK_MS = 1000;
  const ENDS = { Done: "until", Failed: "failed at", Aborted: "aborted at" };

  let { event, anchor }: { event: RunEvent; anchor: DOMRect } = $props();
  const look = $derived(EVENT_LOOKS[event.kind]);
  const [why, whyEnd] = $derived([askAbout(event), askAboutEnd(event)]);
  const deadline = $derived(
    event.tick + Math.ceil(SLACK_MS / (news("Transport")?.run?.tick_ms ?? 100)),
  );

  function show(card: HTMLElement): void {
    card.showPopover();
    card.style.left = `${Math.max(8, Math.min(anchor.left, innerWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${Math.max(8, anchor.top - card.offsetHeight - 6)}px`;
    card.focus();
  }

  function leave(action: () => unknown): void {
    action();
    panels.card = null;
  }

  const expect = (line: string) => leave(() => addExpectation(line));
</script>

<div
  {@attach show}
  popover="auto"
  role="dialog"
  aria-label="Event"
  tabindex="-1"
  ontoggle={({ newState }) =>
    newState === "closed" && panels.card?.event === event && (panels.card = null)}
>
  <header>
    <Badge {...look} text={event.label ? `${look.text}: ${event.label}` : look.text} />
    {#if event.who}<CharacterLink name={event.who} />{/if}
    <span class="spacer"></span>
    <TickLink tick={event.tick} />
    {#if event.end !== null && event.outcome}
      <span class="muted">{ENDS[event.outcome]}</span>
      <TickLink tick={event.end} text={String(event.end)} />
    {/if}
  </header>
  <p>{event.title}</p>
  {#if why || event.place}
    <footer>
      {#if why}<Button label="Why?" look="primary" small onclick={() => leave(why)} />{/if}
      {#if whyEnd}<Button label="Why did it stop?" small onclick={() => leave(whyEnd)} />{/if}
      {#if event.place}<PlaceLink place={event.place} />{/if}
    </footer>
  {/if}
  {#if event.expectation}
    {const words = $derived(event.expectation)}
    <footer class="expectations">
      <Button label="Expect this" small onclick={() => expect(`expect ${words}`)} />
      <Button
        label="Expect by tick {deadline}"
        small
        onclick={() => expect(`expect ${words} by ${deadline}`)}
      />
      <Button label="Expect never" small onclick={() => expect(`expect never ${words}`)} />
    </footer>
  {/if}
</div>

<style>
  div {
    inset: auto;
    width: 372px;
    padding: 12px;
    border: 0;
    border-radius: 10px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  header,
  footer {
    display: flex;
    align-items: center;
    gap: 6px;
    font-size: 12px;
    white-space: nowrap;
  }

  p {
    max-height: 220px;
    margin-top: 8px;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  footer {
    margin-top: 10px;
  }

  .expectations {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
</style>
