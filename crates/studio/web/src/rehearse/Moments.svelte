<!-- Links to moments of rehearsals. -->
<script lang="ts">
  import type { RehearsalMoment } from "../protocol";
  import { type Director, titleOf } from "./director.svelte";

  let { director, moments }: { director: Director; moments: RehearsalMoment[] } = $props();
</script>

<ul>
  {#each moments as { path, line, text }, index (index)}
    <li>
      <button class="link" onclick={() => director.open(path, line)}>{titleOf(path)}</button>
      {text}.
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 0;
    color: var(--muted);
    font-size: 12px;
    list-style: none;
  }

  button {
    min-height: 24px;
  }
</style>
