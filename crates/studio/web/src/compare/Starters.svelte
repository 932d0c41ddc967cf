<!-- The ways to fill an empty grid. -->
<script lang="ts">
  import Dices from "@lucide/svelte/icons/dices";
  import GitCompareArrows from "@lucide/svelte/icons/git-compare-arrows";
  import Pin from "@lucide/svelte/icons/pin";
  import Plus from "@lucide/svelte/icons/plus";

  import { attempt, reporting } from "../shell/toasts.svelte";
  import { takeName, takePaths } from "../stage/takes/takes.svelte";
  import Button from "../ui/Button.svelte";
  import {
    compareTakes,
    compareVersions,
    MOST_INSTANCES,
    PLAIN,
    stagedSettings,
    vary,
  } from "./actions";
  import Pins from "./Pins.svelte";
  import TakeChoice from "./TakeChoice.svelte";
  import TweakList from "./TweakList.svelte";

  let { pins }: { pins: string[] } = $props();
  let settings = $state.raw(PLAIN);
  let ticked = $state<string[]>([]);
  let showsPins = $state(false);

  // A stage that cannot run leaves the plain settings, whose tweaks then say what is wrong.
  stagedSettings().then(
    (it) => settings === PLAIN && (settings = it),
    () => {},
  );
</script>

<div class="starters">
  <header>
    <h2>What changes if I change this?</h2>
    <p class="muted">
      Up to nine instances play in lockstep. Each is set against a baseline, and its first
      divergence is explained.
    </p>
  </header>
  <section aria-label="One take">
    <div class="row">
      <h3>One take, played in several ways</h3>
      <TakeChoice take={settings.take} onchange={(take) => (settings = { ...PLAIN, take })} />
    </div>
    <TweakList {settings} />
    <footer>
      <Button label="Vary the seed" icon={Dices} onclick={() => reporting(vary(settings, null))} />
      <Button
        label="Vary the code"
        icon={GitCompareArrows}
        title="Each pinned version, and the latest"
        onclick={() => reporting(compareVersions(settings, pins))}
      />
      <Button
        label="Pin versions of the code"
        icon={Pin}
        look="icon"
        onclick={() => (showsPins = true)}
      />
      <span class="spacer"></span>
      <Button
        label="Add an instance"
        icon={Plus}
        look="quiet"
        onclick={() => attempt("AddInstance", { settings })}
      />
    </footer>
  </section>
  <section aria-label="Several takes">
    <div class="row"><h3>Several takes, side by side</h3></div>
    <div class="takes">
      {#each takePaths() as path (path)}
        <label>
          <input
            type="checkbox"
            value={path}
            bind:group={ticked}
            disabled={ticked.length >= MOST_INSTANCES && !ticked.includes(path)}
          />
          <span class="clipped">{takeName(path)}</span>
        </label>
      {:else}
        <p class="muted">Save a run on the stage as a take, and it appears here.</p>
      {/each}
    </div>
    <footer>
      <Button
        label="Compare these takes"
        disabled={ticked.length < 2}
        onclick={() => reporting(compareTakes(ticked))}
      />
    </footer>
  </section>
</div>

{#if showsPins}<Pins {pins} onclose={() => (showsPins = false)} />{/if}

<style>
  .starters {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 480px) / minmax(0, 520px) minmax(0, 300px);
    place-content: center;
    gap: 16px;
    min-height: 0;
    padding: 24px;
    background: var(--sunken);
  }

  header {
    grid-column: 1 / -1;
  }

  h2 {
    font-size: 18px;
  }

  h3 {
    font-size: 13px;
  }

  section {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
  }

  section > :global(input) {
    flex: none;
  }

  .row,
  footer,
  label {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    min-height: var(--control-height);
  }

  .row {
    justify-content: space-between;
  }

  .takes {
    overflow: hidden auto;
  }

  footer {
    margin-top: auto;
  }
</style>
