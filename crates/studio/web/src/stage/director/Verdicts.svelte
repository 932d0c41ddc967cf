<!-- What the viewings of each run come to. -->
<script lang="ts">
  import type { ViewingsReport } from "../../protocol";

  let { report }: { report: ViewingsReport } = $props();
</script>

{#if report.runs.length > 0}
  <table>
    <caption class="muted">Shares and means, with their 95% intervals</caption>
    <thead>
      <tr class="muted">
        <th>run</th>
        <th>viewings</th>
        <th>spotted</th>
        <th>false alarms a minute</th>
        {#each report.questions as [name, statement] (name)}<th title={statement}>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each report.runs as { name, viewings, hits, false_alarms, answers } (name)}
        <tr>
          <th scope="row">{name}</th>
          {#each [viewings, hits, false_alarms, ...answers] as figure, at (at)}<td>
              {figure}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  table {
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  caption {
    caption-side: bottom;
    padding-top: 4px;
    font-size: 12px;
    text-align: right;
  }

  th,
  td {
    padding: 4px 6px;
    border-bottom: 1px solid var(--line);
    font-weight: inherit;
    text-align: right;
  }

  th:first-child {
    overflow-wrap: anywhere;
    text-align: left;
  }
</style>
