<!-- For each goal, which tests decide among its behaviors. -->
<script lang="ts">
  import Dices from "@lucide/svelte/icons/dices";
  import GitFork from "@lucide/svelte/icons/git-fork";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

  import type { DecisionTree, GoalDecision } from "../protocol";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import Badge from "../ui/Badge.svelte";
  import Empty from "../ui/Empty.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";

  const GAP = { text: "gap", icon: TriangleAlert, tone: "warning" } as const;
  const OVERLAP = { text: "overlap", icon: Dices, tone: "plum" } as const;

  let position = $state(0);
  const decisions = live(
    "ListDecisions",
    () => ({}),
    () => news("Exploration")?.edits,
  );
  const tieBreak = (goal: GoalDecision, isWeighted: boolean): string =>
    goal.is_planned
      ? "The worthiest plan with"
      : `${isWeighted ? "A weighted" : "An even"} draw among`;
  const shown = $derived(decisions.value?.[position] ?? decisions.value?.[0]);
</script>

{#snippet names({ behaviors }: GoalDecision, positions: number[])}
  {#each positions as at (at)}
    {const [name, place] = $derived(behaviors[at] ?? [])}
    {#if place}<PlaceLink {place}>{name}</PlaceLink>{:else}{name}{/if}
  {/each}
{/snippet}

{#snippet branch(goal: GoalDecision, answer: string, tree: DecisionTree)}
  <li>
    <div class="line">
      {#if answer}<span class="caption">{answer}</span>{/if}
      {#if tree.kind === "Test"}
        {#if tree.place}<PlaceLink place={tree.place}><code>{tree.text}</code></PlaceLink>{/if}
      {:else if tree.kind === "Cut"}
        <span class="muted">Too many cases to show</span>
      {:else if tree.chosen.length === 0}
        <Badge {...GAP} />
        <span class="muted">
          None applies, so {goal.is_planned ? "other steps must come first" : "the goal fails"}.
        </span>
      {:else}
        {#if tree.chosen.length > 1}<Badge {...OVERLAP} />
          <span class="muted">{tieBreak(goal, tree.is_weighted)}</span>{/if}
        {@render names(goal, tree.chosen)}
        {#if tree.outranked.length > 0}<span class="muted">and on failure</span>
          {@render names(goal, tree.outranked)}{/if}
      {/if}
    </div>
    {#if tree.kind === "Test"}
      <ul>{@render branch(goal, "yes", tree.yes)}{@render branch(goal, "no", tree.no)}</ul>
    {/if}
  </li>
{/snippet}

{#if shown}
  <div class="decisions">
    <div class="goals" role="group" aria-label="Goals">
      {#each decisions.value ?? [] as it, index (index)}
        <button aria-pressed={it === shown} onclick={() => (position = index)}>
          <span class="clipped spacer" title={it.signature}>
            {it.is_planned ? it.signature : it.signature.split("(")[0]}
          </span>
          {#if it.has_gap}<Badge {...GAP} icon={undefined} />{/if}
          {#if it.has_overlap}<Badge {...OVERLAP} icon={undefined} />{/if}
        </button>
      {/each}
    </div>
    <section aria-label="Decision tree">
      <h2>
        <code>{shown.signature}</code> <span class="muted">in {shown.entities.join(", ")}</span>
      </h2>
      <ul>{@render branch(shown, "", shown.tree)}</ul>
    </section>
  </div>
{:else if decisions.value || decisions.refusal}
  <Empty icon={GitFork} title="Nothing is decided">
    {decisions.refusal ?? "No goal has several behaviors, or a precondition."}
  </Empty>
{/if}

<style>
  .decisions {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .goals {
    flex: 0 0 236px;
    padding: 6px;
    overflow: hidden auto;
    border-right: 1px solid var(--line);
  }

  .goals button {
    display: flex;
    align-items: center;
    gap: 4px;
    width: 100%;
    height: 28px;
    padding: 0 8px;
    border-radius: var(--radius);
  }

  [aria-pressed="true"] {
    background: var(--accent-tint);
  }

  section {
    flex: 1;
    padding: 12px 16px;
    overflow: auto;
  }

  h2 {
    margin-bottom: 8px;
    font-size: 13px;
    font-weight: 400;
  }

  ul {
    padding: 0;
    list-style: none;
  }

  li ul {
    margin-left: 10px;
    padding-left: 12px;
    border-left: 1px solid var(--line-strong);
  }

  .line {
    display: flex;
    align-items: center;
    gap: 8px;
    width: max-content;
    min-height: 28px;
  }

  .caption {
    width: 24px;
  }

  .line code {
    padding: 2px 6px;
    border-radius: 4px;
    background: var(--hover);
    color: var(--text);
  }
</style>
