<!-- The scene as the player meets it. -->
<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import SkipForward from "@lucide/svelte/icons/skip-forward";

  import type { ScriptOutline } from "../protocol";
  import Scene from "../scene/Scene.svelte";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { attempt } from "../shell/toasts.svelte";
  import Notices from "../stage/Notices.svelte";
  import Story from "../stage/player/Story.svelte";
  import { giveAndPlay, revision } from "../stage/run.svelte";
  import Button from "../ui/Button.svelte";

  let { script }: { script?: ScriptOutline } = $props();
  const run = $derived(news("Transport")?.run);
  const menu = live("ListCues", () => (run ? { search: "", about: null } : null), revision);
  const isRunnable = $derived(Boolean(script && news("Playbill")?.scenes.includes(script.name)));

  async function playFromTop(): Promise<void> {
    const started = await attempt("StartRun", {
      take: null,
      scene: script?.name ?? null,
      seed: null,
      ticks: 0,
    });
    if (started !== undefined) await attempt("Play", {});
  }
</script>

<section aria-label="The running scene">
  <div class="toolbar">
    <Button label="Play from the top" icon={Play} disabled={!isRunnable} onclick={playFromTop} />
    <span class="spacer"></span>
    <Button
      label="Skip the line"
      icon={SkipForward}
      look="quiet"
      disabled={!run}
      onclick={() => attempt("SkipLine", {})}
    />
  </div>
  {#if run}<div class="scene"><Scene preview /></div>{/if}
  {#if script}<Notices />{/if}
  {#if run}
    <div class="story"><Story hidesCues /></div>
    <ul aria-label="Choices">
      {#each menu.value?.offers ?? [] as { line, label } (line)}
        <li><button onclick={() => giveAndPlay(line)}>{label}</button></li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section,
  .scene,
  .story {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .scene {
    flex: 0 1 38%;
    border-bottom: 1px solid var(--line);
  }
  ul {
    display: grid;
    flex: none;
    gap: 4px;
    max-height: 35%;
    padding: 0 10px 10px;
    overflow: auto;
    list-style: none;
  }
  li button {
    width: 100%;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--accent-tint);
    color: var(--accent);
    font-weight: 500;
  }
  li button:hover {
    text-decoration: underline;
  }
</style>
