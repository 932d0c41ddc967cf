<script lang="ts">
  import MessageCircleQuestion from "@lucide/svelte/icons/message-circle-question-mark";

  import type { WhyQuestion } from "../../protocol";
  import { news } from "../../shell/connection.svelte";
  import { live } from "../../shell/live.svelte";
  import { navigation } from "../../shell/navigation.svelte";
  import { attempt } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Empty from "../../ui/Empty.svelte";
  import Prose from "../../ui/Prose.svelte";
  import { panels } from "../panels.svelte";
  import { lastTick, revision } from "../run.svelte";

  const QUESTIONS: Record<WhyQuestion["kind"], string> = {
    Did: "Why did",
    Not: "Why not",
    Stopped: "Why stopped",
    Waiting: "What waits",
    Felt: "Why feels",
    Wants: "Why wants",
    Directed: "How directed",
  };

  const GENERAL: WhyQuestion[] = [
    { kind: "Waiting", line: null },
    { kind: "Felt", emotion: null },
    { kind: "Wants", goal: null },
    { kind: "Directed" },
  ];

  let { who }: { who: string } = $props();
  const transport = $derived(news("Transport"));
  const isPaused = $derived(transport?.state === "Paused");
  const hasBegun = $derived(Boolean(transport?.run?.ticks || transport?.run?.cycles));

  const repertoire = live(
    "ListRepertoire",
    () => ({ who }),
    () => isPaused && revision(),
  );
  const groups = $derived([
    ...Map.groupBy(repertoire.value ?? [], (it) => it.group || "This project"),
  ]);
  const question = $derived(panels.question);
  const subject = $derived("subject" in question ? question.subject : undefined);
  const topic = $derived(
    question.kind === "Felt" ? question.emotion : question.kind === "Wants" ? question.goal : null,
  );
  const isKnown = $derived(!subject || repertoire.value?.some((it) => it.subject === subject));
  const answer = live(
    "AskWhy",
    () => (isPaused && hasBegun && subject !== "" ? { who, question, tick: lastTick() } : null),
    revision,
  );

  function ask(kind: string, about = subject ?? ""): void {
    panels.question =
      GENERAL.find((it) => it.kind === kind) ?? ({ kind, subject: about } as WhyQuestion);
  }
</script>

<div class="toolbar">
  <select
    aria-label="Question"
    value={question.kind}
    onchange={(event) => ask(event.currentTarget.value)}
  >
    {#each Object.entries(QUESTIONS) as [kind, words] (kind)}<option value={kind}>
        {words}
      </option>{/each}
  </select>
  {#if subject !== undefined}
    <select
      class="spacer"
      aria-label="Behavior or act"
      value={isKnown ? subject : ""}
      onchange={(event) => ask(question.kind, event.currentTarget.value)}
    >
      <option value="" disabled>Choose a behavior or act</option>
      {#each groups as [label, pieces] (label)}
        <optgroup {label}>
          {#each pieces as piece (piece.subject)}<option value={piece.subject}>
              {piece.title}
            </option>{/each}
        </optgroup>
      {/each}
    </select>
  {:else if topic}
    <span class="muted clipped">{topic}</span>
    <Button label="Ask about all" look="quiet" small onclick={() => ask(question.kind)} />
  {:else if question.kind === "Waiting" && question.line !== null}
    <span class="muted">on line {question.line}</span>
    <Button label="On any line" look="quiet" small onclick={() => ask("Waiting")} />
  {/if}
</div>

{#if transport?.state === "Playing"}
  <Empty icon={MessageCircleQuestion} title="A question is about one tick">
    Pause, or click an act on the timeline.
    {#snippet actions()}<Button
        label="Pause and ask"
        onclick={() => attempt("Pause", {})}
      />{/snippet}
  </Empty>
{:else if !hasBegun}
  <Empty icon={MessageCircleQuestion} title="Nothing has happened yet">
    Play the scene, and then ask.
  </Empty>
{:else if subject === ""}
  <Empty icon={MessageCircleQuestion} title="About what?">
    Choose one of {who}'s behaviors or acts.
  </Empty>
{:else if answer.refusal}
  <Empty icon={MessageCircleQuestion} title="That cannot be asked here">
    <Prose text={answer.refusal} />
  </Empty>
{:else}
  <!-- What scrolls must be in reach of the keyboard. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="answer" role="group" aria-label="Answer" tabindex="0">
    {#each answer.value ?? [] as { depth, text, place, clause }, index (index)}
      <div
        class={{ reason: depth > 0 }}
        style:margin-left="{Math.max(0, Math.min(depth, 6) - 1) * 11}px"
      >
        <p><Prose {text} {place} /></p>
        {#if clause && place}
          <button title="Show it in {place.path}" onclick={() => navigation.showPlace(place)}>
            <code>{clause.before}<mark>{clause.marked}</mark>{clause.after}</code>
          </button>
        {/if}
      </div>
    {:else}
      <p class="muted">Replaying the run…</p>
    {/each}
  </div>
{/if}

<style>
  .toolbar {
    --control-height: 26px;
    font-size: 12px;
  }

  select.spacer {
    width: 0;
  }

  .answer {
    flex: 1;
    padding: 2px 12px 12px;
    overflow: hidden auto;
    overflow-wrap: anywhere;
  }

  .answer > * {
    padding-top: 10px;
  }

  .answer > .reason {
    padding: 6px 0 0 10px;
    border-left: 1px solid var(--line-strong);
    font-size: 12px;
  }

  button {
    width: 100%;
    margin-top: 4px;
    padding: 5px 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--muted);
  }

  button code {
    font-size: 11px;
  }

  mark {
    background: var(--danger-tint);
    color: var(--danger);
    text-decoration: underline wavy;
    text-underline-offset: 3px;
  }
</style>
