<!-- A formula in words: conditions, joined by "and" and "or", and perhaps denied. -->
<script lang="ts">
  import type { Formula } from "../protocol";
  import Chip from "../ui/Chip.svelte";
  import type { Desk } from "./desk.svelte";
  import { askTrigger } from "./questions";
  import Sentence from "./Sentence.svelte";
  import Trigger from "./Trigger.svelte";

  interface Props {
    desk: Desk;
    formula: Formula;
    /** The kind of the formula around it. */
    within?: Formula["kind"];
    /** Null takes it away. */
    onchange: (formula: Formula | null) => unknown;
  }

  type Join = "All" | "Any";
  const TIP = "Change this condition, or add another";

  let { desk, formula, within, onchange }: Props = $props();

  function joined(kind: Join, given: (Formula | null)[]): Formula | null {
    const parts = given.flatMap((it) => (it?.kind === kind ? it.parts : it ? [it] : []));
    return parts.length > 1 ? { kind, parts } : (parts[0] ?? null);
  }

  /** A denied condition is changed as a whole, so that "and" does not come under the "not". */
  async function revise(): Promise<void> {
    const join = (kind: Join, title: string) => async () => {
      const other = await askTrigger(desk, title);
      return other && joined(kind, [formula, other]);
    };
    const denied: Formula = formula.kind === "Not" ? formula.part : { kind: "Not", part: formula };
    const combinations = [
      { label: "And also…", value: join("All", "And when?") },
      { label: "Or else…", value: join("Any", "Or when?") },
      { label: "The opposite", value: () => Promise.resolve(denied) },
    ];
    const removal = { label: "Remove this condition", value: () => Promise.resolve(null) };
    const first = formula.kind === "Test" ? [removal] : [...combinations, removal];
    const answer = await askTrigger(desk, "When?", first);
    if (answer !== undefined) onchange(answer);
  }

  const leaf = $derived(formula.kind === "Not" ? formula.part : formula);
  const rewrapped = (part: Formula | null): Formula | null =>
    part && formula.kind === "Not" ? { kind: "Not", part } : part;
</script>

{#if formula.kind === "Not"}
  <Chip text="it's not true that" tip={TIP} look="joint" onclick={revise} />
{/if}
{#if formula.kind === "All" || formula.kind === "Any"}
  {const { kind, parts } = $derived(formula)}
  {#if within}<span class="muted">(</span>{/if}
  {#each parts as part, index (index)}
    {#if index > 0}
      <Chip
        text={kind === "All" ? "and" : "or"}
        tip="Switch between all of these and any of them"
        look="joint"
        onclick={() => onchange(joined(kind === "All" ? "Any" : "All", parts))}
      />
    {/if}
    <Trigger
      {desk}
      formula={part}
      within={kind}
      onchange={(it) =>
        onchange(
          joined(
            kind,
            parts.map((old, at) => (at === index ? it : old)),
          ),
        )}
    />
  {/each}
  {#if within}<span class="muted">)</span>{/if}
{:else if leaf.kind === "Call"}
  <Sentence
    {desk}
    call={leaf.call}
    tip={TIP}
    onwords={revise}
    onchange={(call) => onchange(rewrapped({ kind: "Call", call }))}
  />
{:else if leaf.kind === "Code" || leaf.kind === "Test"}
  <Chip text={leaf.code} tip={TIP} look="code" onclick={revise} />
{:else}
  <Trigger {desk} formula={leaf} within="Not" onchange={(it) => onchange(rewrapped(it))} />
{/if}
