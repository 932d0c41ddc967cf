<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import Save from "@lucide/svelte/icons/save";

  import type { FindingView } from "../protocol";
  import { reporting, toast } from "../shell/toasts.svelte";
  import { panels } from "../stage/panels.svelte";
  import { takePaths } from "../stage/takes/takes.svelte";
  import Badge from "../ui/Badge.svelte";
  import Button from "../ui/Button.svelte";
  import type { Tone } from "../ui/icon";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Prose from "../ui/Prose.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { createFile, openFile } from "../write/documents.svelte";
  import { playFound } from "./found";

  const TONES: Record<string, Tone> = {
    hang: "warning",
    starved: "warning",
    never_chosen: "plum",
    never_applied: "plum",
    never_felt: "plum",
    unreached_ending: "plum",
    found: "good",
  };

  let { finding }: { finding: FindingView } = $props();
  const { kind, message, place, quote, take, tick, moves, blocker, who } = $derived(finding);

  async function play(take: string): Promise<void> {
    await playFound(take, tick ?? 0);
    navigation.character = who ?? navigation.character;
    panels.bottom = kind === "hang" || kind === "starved" ? "waits" : "events";
  }

  async function keep(take: string): Promise<void> {
    const pathFor = (number: number) => `takes/${kind.replace("_", "-")}-${number}.take`;
    let number = 1;
    while (takePaths().includes(pathFor(number))) number += 1;
    await createFile(pathFor(number), take);
    toast(`Saved ${pathFor(number)}.`, "good", {
      label: "Open",
      run: () => openFile(pathFor(number)),
    });
  }
</script>

<article aria-label={message}>
  <header>
    <Badge text={kind.replace("_", " ")} tone={TONES[kind] ?? "danger"} />
    <span class="spacer"></span>
    {#if place}<PlaceLink {place} />{/if}
  </header>
  <p><Prose text={message} {place} /></p>
  {#if quote}<pre class="clipped" title={quote}>{quote}</pre>{/if}
  {#if blocker}<p class="muted"><code>{blocker[0]}</code>: {blocker[1]}</p>{/if}
  {#if take !== null}
    <footer>
      <Button label="Play at tick {tick}" icon={Play} small onclick={() => reporting(play(take))} />
      <Button
        label="Keep as a test"
        icon={Save}
        look="quiet"
        small
        onclick={() => reporting(keep(take))}
      />
      <span class="spacer"></span>
      <span class="muted" title="The cues and forced choices that it takes">
        {moves}
        {moves === 1 ? "move" : "moves"}
      </span>
    </footer>
  {/if}
</article>

<style>
  article {
    display: flex;
    flex-direction: column;
    gap: 6px;
    margin-bottom: 8px;
    padding: 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    overflow-wrap: anywhere;
  }

  header,
  footer {
    display: flex;
    align-items: center;
    gap: 4px;
    font-size: 12px;
    white-space: nowrap;
  }

  pre {
    padding: 3px 6px;
    border-radius: 4px;
    background: var(--sunken);
  }
</style>
