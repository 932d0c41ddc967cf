<!-- Why one decision went as it did, with the routes that it compared. -->
<script lang="ts">
  import type { TransitionRow } from "../../protocol";

  let { decision }: { decision: TransitionRow | undefined } = $props();

  const percent = (score: number) => Math.round(100 * score);
</script>

<!-- What scrolls must be in reach of the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section aria-label="Candidates" tabindex="0">
  {#if decision}
    <p>{decision.why}</p>
    {#if decision.routes.length > 0}
      <table>
        <thead>
          <tr class="muted">
            <th>By way of</th>
            <th>score</th>
            {#each decision.heuristics as name, at (at)}<th>{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each decision.routes as { via, score, ratings, is_taken }, index (index)}
            <tr class={{ taken: is_taken }} aria-current={is_taken}>
              <th class="clipped" scope="row" title={via}>{via ?? "directly"}</th>
              <td>{score.toFixed(2)}</td>
              {#each ratings as legs, at (at)}
                <td title="Out of 100, for each switch">{legs.map(percent).join("›")}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  {:else}
    <p class="muted">The candidates of each decision appear here, with their scores.</p>
  {/if}
</section>

<style>
  section {
    padding: 10px;
    overflow: auto;
  }

  table {
    width: 100%;
    margin-top: 6px;
    border-collapse: collapse;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 2px 4px;
    font-weight: inherit;
    text-align: right;
  }

  th:first-child {
    max-width: 110px;
    text-align: left;
  }

  .taken {
    background: var(--accent-tint);
    font-weight: 600;
  }
</style>
