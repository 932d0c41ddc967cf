<script lang="ts" module>
  import Columns3 from "@lucide/svelte/icons/columns-3";
  import Dot from "@lucide/svelte/icons/dot";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Layers from "@lucide/svelte/icons/layers";
  import ListOrdered from "@lucide/svelte/icons/list-ordered";
  import PersonStanding from "@lucide/svelte/icons/person-standing";
  import Target from "@lucide/svelte/icons/target";

  import type { Shape, TreeRow, WhyQuestion } from "../../protocol";
  import type { Icon } from "../../ui/icon";

  const SHAPES: Record<Shape, Icon> = {
    Sequential: ListOrdered,
    Parallel: Columns3,
    Collection: Layers,
    Goal: Target,
    Act: PersonStanding,
    Wait: Hourglass,
    Step: Dot,
  };

  const INDENT_PIXELS = 10;
  const DEEPEST = 14;
</script>

<script lang="ts">
  import { navigation } from "../../shell/navigation.svelte";
  import Badge from "../../ui/Badge.svelte";
  import Button from "../../ui/Button.svelte";
  import { LEVELS, type Look, ROLES } from "../../ui/looks";
  import { askWhy } from "../panels.svelte";
  import { STATE_LOOKS } from "../states";
  import Fold from "./Fold.svelte";

  interface Props {
    who: string;
    row: TreeRow;
    indent: number;
    isOpen: boolean;
    onfold: () => void;
  }

  let { who, row, indent, isOpen, onfold }: Props = $props();
  const Glyph = $derived(SHAPES[row.shape]);
  const marks = $derived(
    [
      row.has_precondition && ROLES.precondition,
      row.has_context && ROLES.context,
      row.has_success && ROLES.success,
      (LEVELS as Record<string, Look>)[row.level ?? ""],
    ].filter((it) => it !== false && it !== undefined),
  );
  const question = $derived.by((): WhyQuestion | undefined => {
    const { subject, state, place } = row;
    if (subject) return { kind: state === "Suspended" ? "Stopped" : "Did", subject };
    return state === "Running" ? undefined : { kind: "Waiting", line: place?.line ?? null };
  });
  const tip = $derived(
    `${row.title}\n${row.shape.toLowerCase()}, priority ${row.priority}, since tick ${row.since}` +
      `\n${row.place?.path}:${row.place?.line}${row.held_by ? `\nSuspended, as ${row.held_by}` : ""}`,
  );
</script>

<div
  style:padding-left="{Math.min(indent, DEEPEST) * INDENT_PIXELS}px"
  class={{ muted: row.is_context }}
>
  <Fold
    label="Steps of {row.title}"
    isOpen={row.has_children ? isOpen : undefined}
    onclick={onfold}
  />
  <Glyph size={13} color="var(--{row.shape === 'Act' ? 'good' : 'muted'})" />
  <button
    class={["clipped", "title", { named: row.subject }]}
    title={tip}
    onclick={() => row.place && navigation.showPlace(row.place)}
  >
    {row.title}
  </button>
  {#each marks as mark (mark)}
    <span role="img" aria-label={mark.text} title={mark.text}>
      <mark.icon size={12} color="var(--{mark.tone})" />
    </span>
  {/each}
  <span class="spacer"></span>
  {#if row.state !== "Running" || row.shape === "Act"}<Badge {...STATE_LOOKS[row.state]} />{/if}
  {#if question}
    <span class="ask"><Button label="Why?" small onclick={() => askWhy(who, question)} /></span>
  {/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    gap: 5px;
    min-width: 0;
    height: 100%;
    font-size: 12px;
  }

  span {
    display: flex;
  }

  .title:hover {
    color: var(--accent);
    text-decoration: underline;
  }

  .named {
    font-weight: 500;
  }

  .ask {
    position: absolute;
    right: 0;
  }

  div:not(:hover) .ask:not(:focus-within) {
    opacity: 0;
  }
</style>
