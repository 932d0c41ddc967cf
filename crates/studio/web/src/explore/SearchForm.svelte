<script lang="ts">
  import Square from "@lucide/svelte/icons/square";
  import Telescope from "@lucide/svelte/icons/telescope";

  import { offerCommands } from "../shell/commands.svelte";
  import { news } from "../shell/connection.svelte";
  import { preference } from "../shell/preferences.svelte";
  import { attempt } from "../shell/toasts.svelte";
  import { position } from "../transport/time";
  import Button from "../ui/Button.svelte";

  const TIMES = { "10 seconds": 10, "1 minute": 60, "10 minutes": 600, "1 hour": 3600 };

  const seconds = preference("explore.seconds", 10);
  let fromStage = $state(false);
  let wanted = $state(news("Exploration")?.search?.wanted ?? "");
  const isRunning = $derived(news("Exploration")?.search?.is_running);
  const ticks = $derived(news("Transport")?.run?.ticks ?? 0);

  async function toggle(event?: Event): Promise<void> {
    event?.preventDefault();
    const wishes = { seconds: seconds.value, from_stage: fromStage, wanted: wanted.trim() || null };
    await (isRunning ? attempt("StopExploring", {}) : attempt("StartExploring", wishes));
  }

  offerCommands(() => [{ title: isRunning ? "Stop exploring" : "Explore the scene", run: toggle }]);
</script>

<form onsubmit={toggle}>
  <select aria-label="Where to start" bind:value={fromStage}>
    <option value={false}>From the start</option>
    <option value={true}>From the stage's run, at {position(ticks)}</option>
  </select>
  <select aria-label="For how long" bind:value={seconds.value}>
    {#each Object.entries(TIMES) as [words, value] (value)}<option {value}>{words}</option>{/each}
  </select>
  <input
    aria-label="A run to look for"
    placeholder="Faults, or a run: ending success"
    title="Anything that a take can expect"
    bind:value={wanted}
  />
  <Button
    label={isRunning ? "Stop" : "Explore"}
    icon={isRunning ? Square : Telescope}
    look={isRunning ? "plain" : "primary"}
    type="submit"
  />
</form>

<style>
  form {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) 108px;
    gap: 6px;
    padding: 10px 12px;
    border-bottom: 1px solid var(--line);
  }
</style>
