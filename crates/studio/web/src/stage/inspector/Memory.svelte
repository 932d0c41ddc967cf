<script lang="ts">
  import Brain from "@lucide/svelte/icons/brain";
  import Globe from "@lucide/svelte/icons/globe";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash from "@lucide/svelte/icons/trash";

  import { live } from "../../shell/live.svelte";
  import Button from "../../ui/Button.svelte";
  import Empty from "../../ui/Empty.svelte";
  import FieldInput from "../../ui/FieldInput.svelte";
  import { literal } from "../../ui/literal";
  import Rows from "../../ui/Rows.svelte";
  import { FIRST_ROWS, rowAt, toggled } from "../paging";
  import { panels } from "../panels.svelte";
  import { give, revision } from "../run.svelte";
  import AddFact from "./AddFact.svelte";
  import Filter from "./Filter.svelte";
  import Fold from "./Fold.svelte";

  let { who: character }: { who: string | null } = $props();
  let showsWorld = $state(false);
  let isAdding = $state(false);
  let rows = $state.raw(FIRST_ROWS);
  let expanded = $state.raw<string[]>([]);

  const who = $derived(showsWorld ? null : character);
  const memory = live("ShowMemory", () => ({ who, sieve: panels.sieve, expanded, rows }), revision);
</script>

<Filter modules={memory.value?.modules ?? []} />
{#if memory.value?.count === 0}
  <Empty icon={Brain} title="Nothing to show">
    {who ?? "The world"} has no fact or variable that passes the filter.
  </Empty>
{:else}
  <Rows
    label="Memory of {who ?? 'the world'}"
    count={memory.value?.count ?? 0}
    rowHeight={26}
    bind:shown={rows}
  >
    {#snippet row(index)}
      {const it = $derived(rowAt(memory.value, index))}
      {#if it?.kind === "Heading"}
        <h2 class="caption">{it.title}</h2>
      {:else if it?.kind === "Variable"}
        <span class="name clipped" title="{it.type_name} {it.name}">{it.name}</span>
        <code class="clipped" title={it.value}>{it.value}</code>
      {:else if it?.kind === "Fact"}
        <Fold
          label="Fields of {it.class}"
          isOpen={it.has_fields ? expanded.includes(it.key) : undefined}
          onclick={() => (expanded = toggled(expanded, it.key))}
        />
        <strong>{it.class}</strong>
        <code class="clipped muted spacer" title={it.fields}>{it.fields}</code>
        <Button
          label="Remove {it.class}"
          icon={Trash}
          look="icon"
          small
          onclick={() => give(it.removal)}
        />
      {:else if it}
        <span class="name field clipped muted" title={it.field.type_name}>{it.field.name}</span>
        <!-- What is being typed must not end up in the field that moves into this row. -->
        {#key `${it.fact}.${it.field.name}`}
          <FieldInput
            small
            field={it.field}
            onchange={(value) => give(`${it.change}${literal(it.field, value)})`)}
          />
        {/key}
      {/if}
    {/snippet}
  </Rows>
{/if}
<footer>
  <Button label="Add a fact" icon={Plus} small onclick={() => (isAdding = true)} />
  <Button
    label="The world's memory"
    icon={Globe}
    look="quiet"
    small
    pressed={who === null}
    onclick={() => (showsWorld = !showsWorld)}
  />
</footer>

{#if isAdding}<AddFact {who} onclose={() => (isAdding = false)} />{/if}

<style>
  h2 {
    padding: 6px 0 0 4px;
  }

  strong {
    font-size: 12px;
    font-weight: 500;
  }

  code {
    font-size: 11px;
  }

  .name {
    flex: 0 1 auto;
    min-width: 42%;
    max-width: 70%;
    padding-left: 4px;
    font-size: 12px;
  }

  .field {
    flex: 0 0 42%;
    padding-left: 28px;
  }

  footer {
    display: flex;
    justify-content: space-between;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
  }
</style>
