<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import FileCode from "@lucide/svelte/icons/file-code";
  import Plus from "@lucide/svelte/icons/plus";

  import type { ListedModule, UsePlan } from "../protocol";
  import { offerCommands } from "../shell/commands.svelte";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { reporting } from "../shell/toasts.svelte";
  import Badge from "../ui/Badge.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import { LEVELS } from "../ui/looks";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import { addUses, planUse } from "./adding";
  import Graph from "./Graph.svelte";
  import { linkToModule, linkToWay, type Linker } from "./links";
  import Misfit from "./Misfit.svelte";
  import Page from "./Page.svelte";
  import Prose from "./Prose.svelte";
  import Section from "./Section.svelte";
  import Way from "./Way.svelte";

  let { module, modules }: { module: ListedModule; modules: ListedModule[] } = $props();
  let isAdding = $state(false);
  /** A plan that would bring errors, which the author has yet to decide on. */
  let misfit = $state.raw<UsePlan>();

  const manual = live(
    "ShowModule",
    () => ({ name: module.name }),
    () => (module.is_built_in ? 0 : news("LibraryRevision")?.revision),
  );
  const usedAt = $derived(module.used_at[0]);
  const link: Linker = (code) => linkToModule(code, modules) ?? linkToWay(code, manual.value);

  async function add(plan?: UsePlan): Promise<void> {
    [isAdding, misfit] = [true, undefined];
    const next = plan ?? (await reporting(planUse(module.name)));
    if (!plan && next?.error_count) misfit = next;
    else if (next) await reporting(addUses(next));
    isAdding = false;
  }

  offerCommands(() => (usedAt ? [] : [{ title: `Add ${module.name} to the project`, run: add }]));
</script>

<Page subject={{ kind: "module", name: module.name }} hasDemo={module.is_built_in}>
  {#snippet badges()}
    {#if module.level}<Badge {...LEVELS[module.level]} />{/if}
    <Badge text={module.origin} />
  {/snippet}

  {#snippet actions()}
    {const place = $derived(manual.value?.place)}
    {#if place}
      <Button
        label="Source"
        icon={FileCode}
        look="quiet"
        onclick={() => navigation.showPlace(place)}
      />
    {/if}
    {#if usedAt}
      <span class="used">
        <Check size={15} color="var(--good)" />Used in <PlaceLink place={usedAt} />
      </span>
    {:else}
      <Button
        label="Add to project"
        icon={Plus}
        look="primary"
        disabled={isAdding}
        onclick={() => add()}
      />
    {/if}
  {/snippet}

  {#snippet banners()}
    {#if manual.refusal}<Banner tone="danger">{manual.refusal}</Banner>{/if}
    {#if manual.value?.damaged.length}
      <Banner tone="warning">
        This page may be incomplete, because of syntax errors in {manual.value.damaged.join(", ")}.
      </Banner>
    {/if}
  {/snippet}

  {#if manual.value}
    {const { doc, sections } = $derived(manual.value)}
    {#if doc.length > 0}
      <Prose blocks={doc} {link} />
    {:else}
      <p class="muted">A comment above its <code>module</code> line would be shown here.</p>
    {/if}
    <Section title="Dependencies" hint="Each arrow points at what is used">
      <Graph {module} {modules} />
    </Section>
    {#each sections as { heading, hint, ways } (heading)}
      <Section title={heading} {hint}>
        {#each ways as way, index (index)}<Way {way} {link} />{/each}
      </Section>
    {:else}
      <p class="muted">
        It has no ways in. Mark a declaration <code>setter</code>, <code>getter</code> or
        <code>open</code> to let others use it.
      </p>
    {/each}
  {/if}
</Page>

{#if misfit}
  <Misfit plan={misfit} onadd={() => add(misfit)} onclose={() => (misfit = undefined)} />
{/if}

<style>
  .used {
    display: flex;
    align-items: center;
    gap: 5px;
    min-width: 0;
    padding-right: 8px;
    white-space: nowrap;
  }
</style>
