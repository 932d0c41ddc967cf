<!-- The rehearsals, and the moments of the one that is open. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import Rewind from "@lucide/svelte/icons/rewind";

  import Button from "../ui/Button.svelte";
  import { type Director, titleOf } from "./director.svelte";

  let { director, onnew }: { director: Director; onnew: () => void } = $props();
  const room = $derived(director.room);
  const departures = $derived(
    director.view?.results.find((it) => it.path === room?.path)?.departures ?? [],
  );
  const moments = $derived(room?.moments.filter((it) => it.tick > 0) ?? []);
</script>

<div class="toolbar">
  <select
    class="spacer"
    aria-label="Rehearsal"
    value={room?.path}
    onchange={({ currentTarget }) => director.open(currentTarget.value)}
  >
    {#each director.view?.results ?? [] as { path } (path)}<option value={path}>
        {titleOf(path)}
      </option>{/each}
  </select>
  <Button label="New rehearsal" icon={Plus} look="icon" onclick={onnew} />
</div>
<ol aria-label="Moments">
  {#each moments as moment, index (index)}
    {const instead = $derived(
      departures.find(([it]) => it.line === moment.line && it.text === moment.text)?.[1],
    )}
    <li
      class={{ marked: moment.line === director.marked }}
      {@attach (it) => {
        if (director.marked ? moment.line === director.marked : index === moments.length - 1)
          it.scrollIntoView({ block: "nearest" });
      }}
    >
      <p class="spacer">
        {moment.text}.
        {#if instead}<span class="instead">Unprompted, {instead}.</span>{/if}
      </p>
      <Button
        label="Rewind to before this"
        icon={Rewind}
        look="icon"
        small
        onclick={() => director.rewind(moment)}
      />
    </li>
  {:else}
    <li class="muted">Nothing has happened yet. Time moves only when you let it.</li>
  {/each}
</ol>

<style>
  ol {
    flex: 1;
    padding: 4px 0;
    overflow-y: auto;
  }

  li {
    display: flex;
    gap: 4px;
    padding: 6px 6px 6px 12px;
    overflow-wrap: anywhere;
  }

  .marked {
    background: var(--accent-tint);
  }

  .instead {
    display: block;
    color: var(--warning);
    font-size: 12px;
  }
</style>
