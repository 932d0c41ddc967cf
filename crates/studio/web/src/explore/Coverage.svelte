<!-- The source, with each line as warm as it was often reached. -->
<script lang="ts">
  import type { FileCoverage, SampleToken } from "../protocol";
  import Tokens from "../library/Tokens.svelte";
  import { live } from "../shell/live.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import Rows from "../ui/Rows.svelte";
  import { percent, searchRevision } from "./found";

  let chosen = $state<string>();
  const coverage = live("ShowCoverage", () => ({}), searchRevision);
  const file = $derived(coverage.value?.find((it) => it.path === chosen) ?? coverage.value?.[0]);
  const tokens = live("ColorSearched", () =>
    file ? { path: file.path, version: file.version } : null,
  );
  const lines = $derived(split(tokens.value ?? []));
  const counts = $derived(new Map(file?.lines));
  const blocks = $derived(Map.groupBy(file?.blocks ?? [], ([line]) => line));
  const most = $derived([...counts.values()].reduce((a, b) => Math.max(a, b), 1));
  const brief = new Intl.NumberFormat("en", { notation: "compact" });

  function split(tokens: SampleToken[]): SampleToken[][] {
    const lines: SampleToken[][] = [[]];
    for (const token of tokens) {
      token.text.split(/\r\n|\r|\n/).forEach((text, index) => {
        if (index > 0) lines.push([]);
        lines.at(-1)?.push({ ...token, text });
      });
    }
    return lines;
  }

  const reached = ({ lines }: FileCoverage) => lines.filter(([, times]) => times > 0).length;

  function open({ path, version }: FileCoverage, line: number): void {
    navigation.showPlace({ path, version, line, column: 0, end_line: line, end_column: 0 });
  }
</script>

{#if file}
  <div class="toolbar">
    <select
      aria-label="File"
      value={file.path}
      onchange={(event) => (chosen = event.currentTarget.value)}
    >
      {#each coverage.value ?? [] as it (it.path)}
        <option value={it.path}>{it.path}: {reached(it)} of {it.lines.length} lines reached</option>
      {/each}
    </select>
    <span class="muted clipped">Counts are of all runs, which favour what is rare.</span>
  </div>
  <Rows label="Coverage of {file.path}" count={lines.length} rowHeight={20}>
    {#snippet row(index)}
      {const times = $derived(counts.get(index + 1))}
      <button
        class="number muted"
        tabindex="-1"
        title="Open in Write"
        onclick={() => open(file, index + 1)}
      >
        {index + 1}
      </button>
      <span
        class={["heat", { never: times === 0 }]}
        style:--heat="{times ? 8 + (34 * Math.log(times)) / Math.log(most + 1) : 0}%"
      >
        {times === 0 ? "never" : times === undefined ? "" : brief.format(times)}
      </span>
      <span class={["text", "spacer", { never: times === 0 }]}>
        <Tokens tokens={lines[index] ?? []} />
      </span>
      {#if blocks.has(index + 1)}
        <span class="block muted">
          rules out {blocks
            .get(index + 1)
            ?.map(([, share]) => percent(share))
            .join(" + ")}
        </span>
      {/if}
    {/snippet}
  </Rows>
{/if}

<style>
  .number,
  .heat {
    flex: none;
    height: 100%;
    font: 11px/20px var(--mono);
    text-align: right;
  }

  .number {
    width: 30px;
  }

  .heat {
    width: 48px;
    padding-right: 5px;
    color: var(--text);
    background: color-mix(in srgb, #f08a24 var(--heat), transparent);
  }

  .never {
    background: var(--danger-tint);
  }

  .heat.never {
    color: var(--danger);
  }

  .text {
    min-width: 0;
    overflow: hidden;
  }

  .text :global(code) {
    white-space: pre;
  }

  .block {
    flex: none;
    font-size: 11px;
  }
</style>
