<!-- The tweaks of some settings, each to set or to vary. -->
<script lang="ts">
  import LayoutGrid from "@lucide/svelte/icons/layout-grid";

  import type { InstanceSettings } from "../protocol";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { reporting } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import FieldInput from "../ui/FieldInput.svelte";
  import Prose from "../ui/Prose.svelte";
  import { vary } from "./actions";

  /** Without `onset`, tweaks can only be varied. */
  let {
    settings,
    onset,
  }: { settings: InstanceSettings; onset?: (name: string, value: string) => unknown } = $props();
  let search = $state("");
  const listed = live(
    "ListInstanceTweaks",
    () => ({ settings, search }),
    () => news("CompareBoard")?.edits,
  );
</script>

<input type="search" aria-label="Find a tweak" placeholder="Find a tweak" bind:value={search} />
<ul>
  {#each listed.value?.tweaks ?? [] as { title, field, can_vary } (field.name)}
    {const value = $derived(settings.tweaks[field.name] ?? field.value)}
    <li>
      <span class={{ changed: value !== field.value }} {title}>{title}</span>
      {#if onset}<FieldInput
          field={{ ...field, value }}
          label={title}
          small
          onchange={(it) => onset(field.name, it)}
        />{/if}
      <Button
        label={onset ? `Vary ${title}` : "Vary"}
        aria-label="Vary {title}"
        icon={LayoutGrid}
        look={onset ? "icon" : "plain"}
        small
        disabled={!can_vary}
        onclick={() => reporting(vary(settings, field.name))}
      />
    </li>
  {:else}
    <li class="muted">
      <p>
        <Prose
          text={listed.refusal ??
            (search ? "No tweak has those words." : "Declare a variable with `tweak` to vary it.")}
        />
      </p>
    </li>
  {/each}
  {#if listed.value?.omitted}<li class="muted">
      and {listed.value.omitted} more; type to find one
    </li>{/if}
</ul>

<style>
  ul {
    min-height: 0;
    padding: 0;
    overflow: hidden auto;
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 30px;
  }

  span {
    flex: 1.3 1 0;
    min-width: 0;
    font-size: 12px;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }

  li > :global(div) {
    flex: 1 1 0;
  }

  .changed {
    font-weight: 600;
  }
</style>
