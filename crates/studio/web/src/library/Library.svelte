<script lang="ts">
  import LibraryBig from "@lucide/svelte/icons/library-big";

  import { offerCommands } from "../shell/commands.svelte";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import IdiomPage from "./IdiomPage.svelte";
  import ModulePage from "./ModulePage.svelte";
  import Shelf from "./Shelf.svelte";
  import { groupsOf, isChosen, keyOf, show } from "./entries.svelte";

  const listing = live(
    "ListLibrary",
    () => ({}),
    () => news("LibraryRevision")?.revision,
  );
  const entries = $derived(
    listing.value ? groupsOf(listing.value).flatMap((it) => it.entries) : [],
  );
  const shown = $derived(entries.find(isChosen) ?? entries[0]);

  offerCommands(() =>
    entries.map((entry) => ({
      title: `Show the ${entry.kind} ${entry.name}`,
      detail: entry.summary,
      run: () => show(entry),
    })),
  );
</script>

{#if listing.value && shown}
  {const library = $derived(listing.value)}
  <Split label="the library's list" edge="left" size={232}>
    {#snippet pane()}<Shelf listing={library} {shown} />{/snippet}
    {#key keyOf(shown)}
      {#if shown.module}
        <ModulePage module={shown.module} modules={library.modules} />
      {:else}
        <IdiomPage idiom={shown.name} modules={library.modules} />
      {/if}
    {/key}
  </Split>
{:else if listing.refusal}
  <Empty icon={LibraryBig} title="The library cannot be listed">{listing.refusal}</Empty>
{/if}
