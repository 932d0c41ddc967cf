<!-- A sentence from the server. Its `code` is set off, and its ticks and places are links. -->
<script lang="ts">
  import type { Place } from "../protocol";
  import { navigation } from "../shell/navigation.svelte";
  import { openFile } from "../write/documents.svelte";
  import TickLink from "./TickLink.svelte";

  interface Props {
    text: string;
    /** The place that it is mainly about, which knows the version of its file. */
    place?: Place | null;
  }

  const PIECE = /(`[^`]+`|\b[Tt]ick \d+|[\w./-]+\.(?:abl|take):\d+)/;

  let { text, place }: Props = $props();

  function follow(event: Event, link: string): void {
    event.preventDefault();
    const [path = "", line] = link.split(":");
    if (place?.path !== path) return openFile(path, Number(line));
    const start = { line: Number(line), column: 0, end_line: Number(line), end_column: 0 };
    navigation.showPlace(place.line === Number(line) ? place : { ...place, ...start });
  }
</script>

{#each text.split(PIECE) as piece, index (index)}
  {#if index % 2 === 0}
    {piece}
  {:else if piece.startsWith("`")}
    <code>{piece.slice(1, -1)}</code>
  {:else if /^tick \d+$/i.test(piece)}
    <TickLink tick={Number(piece.slice(5))} text={piece} />
  {:else}
    <!-- Unlike a button, a link breaks with the words around it. -->
    <a href="#write" class="link" onclick={(event) => follow(event, piece)}>{piece}</a>
  {/if}
{/each}

<style>
  a {
    text-decoration-color: var(--line-strong);
  }

  code {
    padding: 0 3px;
    border-radius: 3px;
    background: var(--hover);
    font-size: 0.92em;
  }
</style>
