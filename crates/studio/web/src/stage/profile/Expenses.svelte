<script lang="ts">
  import type { ExpenseRow } from "../../protocol";
  import PlaceLink from "../../ui/PlaceLink.svelte";

  interface Props {
    subject: string;
    /** What its runs are called. */
    runs: string;
    rows: ExpenseRow[];
  }

  const { subject, runs, rows }: Props = $props();
</script>

<table aria-label="{subject}s by cost">
  <thead>
    <tr class="muted">
      <th class="title">{subject}</th>
      <th>Share</th>
      <th>ms</th>
      <th>{runs}</th>
      <th title="How many facts it has looked at">Facts</th>
    </tr>
  </thead>
  <tbody>
    {#each rows as row (row)}
      <tr>
        <td class="title clipped" title={row.title}>
          {#if row.place}<PlaceLink place={row.place}>{row.title}</PlaceLink>{:else}{row.title}{/if}
        </td>
        <td class="share" style:--share="{row.share * 100}%">{(row.share * 100).toFixed(1)}%</td>
        <td>{row.ms.toFixed(2)}</td>
        <td>{row.runs.toLocaleString("en")}</td>
        <td>{row.facts.toLocaleString("en")}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    width: 58px;
    height: 26px;
    padding: 0 4px;
    text-align: right;
  }

  th {
    font-size: 12px;
    font-weight: 500;
  }

  .title {
    width: auto;
    text-align: left;
  }

  .title > :global(*) {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    vertical-align: middle;
  }

  .share {
    background: linear-gradient(to left, var(--accent) var(--share), transparent 0) bottom / 100%
      3px no-repeat;
  }
</style>
