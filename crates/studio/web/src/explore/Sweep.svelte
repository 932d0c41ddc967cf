<!-- How often each outcome comes, over the values of one or two tweaks. -->
<script lang="ts">
  import ChartLine from "@lucide/svelte/icons/chart-line";

  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { attempt } from "../shell/toasts.svelte";
  import { takeName, takePaths } from "../stage/takes/takes.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";

  let first = $state<string>();
  let second = $state("");
  let take = $state("");
  let outcome = $state("");
  let runs = $state(100);
  const sweepable = live(
    "ListSweepable",
    () => ({}),
    () => news("Exploration")?.edits,
  );
  const tweaks = $derived(new Map(sweepable.value));
  const across = $derived(first && tweaks.has(first) ? first : [...tweaks.keys()][0]);
  let values = $derived(tweaks.get(across ?? "")?.join(", ") ?? "");
  const sweep = $derived(news("SweepBoard")?.sweep);

  async function toggle(event: Event): Promise<void> {
    event.preventDefault();
    const vary = [`${across}=${values}`, ...(second && second !== across ? [second] : [])];
    const wishes = { vary, take: take || null, outcomes: outcome.trim() ? [outcome] : [], runs };
    await (sweep?.is_running ? attempt("StopSweep", {}) : attempt("StartSweep", wishes));
  }
</script>

{#if across}
  <form onsubmit={toggle}>
    <label>
      Tweak
      <select value={across} onchange={(event) => (first = event.currentTarget.value)}>
        {#each tweaks.keys() as name (name)}<option>{name}</option>{/each}
      </select>
    </label>
    <label>
      Values <input title="A list, or a range such as 0..10:6" required bind:value={values} />
    </label>
    <label>
      And
      <select bind:value={second}>
        <option value="">No other tweak</option>
        {#each tweaks.keys() as name (name)}<option disabled={name === across}>
            {name}
          </option>{/each}
      </select>
    </label>
    <label>
      Runs of each <input type="number" min="1" max="10000" required bind:value={runs} />
    </label>
    <label>
      The player
      <select bind:value={take}>
        <option value="">Plays at random</option>
        {#each takePaths() as path (path)}<option value={path}>
            Follows {takeName(path)}
          </option>{/each}
      </select>
    </label>
    <label>
      Count the endings, and <input
        placeholder="Ann act leave"
        title="Anything that a take can expect"
        bind:value={outcome}
      />
    </label>
    <span class="muted" role="status">
      {#if sweep}{sweep.progress[0]} of {sweep.progress[1]} runs of each{/if}
    </span>
    <Button
      label={sweep?.is_running ? "Stop" : "Sweep"}
      look={sweep?.is_running ? "plain" : "primary"}
      type="submit"
    />
  </form>
  {#if sweep?.trouble}<Banner tone="danger">{sweep.trouble}</Banner>{/if}
  {#if sweep?.rows.length}
    <!-- What scrolls must be in reach of the keyboard. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div role="group" aria-label="Result" tabindex="0">
      <img
        src="data:image/svg+xml,{encodeURIComponent(sweep.plot)}"
        alt="A plot of the table below"
      />
      <table>
        <caption class="muted">Shares of runs, with their 95% intervals</caption>
        <thead>
          <tr>
            {#each sweep.heading as cell, index (index)}<th>{cell}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each sweep.rows as row, index (index)}<tr>
              {#each row as cell, column (column)}<td>{cell}</td>{/each}
            </tr>{/each}
        </tbody>
      </table>
    </div>
  {:else}
    <Empty
      icon={ChartLine}
      title={sweep?.is_running ? "Playing the first runs…" : "What does a tweak change?"}
    >
      A sweep plays the scene many times for each value, and counts how it turns out.
    </Empty>
  {/if}
{:else if sweepable.value || sweepable.refusal}
  <Empty icon={ChartLine} title="There is nothing to sweep">
    {sweepable.refusal ?? "Declare a number, a switch or an enum as a tweak."}
  </Empty>
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) minmax(0, 2fr) 96px;
    align-items: end;
    gap: 6px 10px;
    padding: 10px 12px;
    border-bottom: 1px solid var(--line);
  }

  label {
    display: flex;
    flex-direction: column;
    gap: 2px;
    color: var(--muted);
    font-size: 12px;
  }

  input,
  select {
    color: var(--text);
  }

  span {
    font-size: 12px;
    line-height: var(--control-height);
  }

  div {
    flex: 1;
    min-height: 0;
    padding: 12px;
    overflow: auto;
  }

  img,
  table {
    display: table;
    width: min(100%, 680px);
    margin: 0 auto;
  }

  table {
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 4px 8px;
    border-bottom: 1px solid var(--line);
    text-align: left;
  }
</style>
