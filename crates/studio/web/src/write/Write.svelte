<script lang="ts">
  import FileCode from "@lucide/svelte/icons/file-code";
  import FilePlus from "@lucide/svelte/icons/file-plus";
  import Waypoints from "@lucide/svelte/icons/waypoints";
  import { untrack } from "svelte";

  import { offerCommands, spell } from "../shell/commands.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import Preview from "../stage/Preview.svelte";
  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { askForNewFile } from "./commands";
  import ContextMenu from "../ui/ContextMenu.svelte";
  import FileTabs from "./FileTabs.svelte";
  import FileTree from "./FileTree.svelte";
  import FileView from "./FileView.svelte";
  import Hits from "./Hits.svelte";
  import { keepLanguageServer } from "./language/server.svelte";
  import OldVersion from "./OldVersion.svelte";
  import { panels } from "./panels.svelte";
  import { showPlace } from "./places";
  import { allProblems } from "./problems";
  import Problems from "./Problems.svelte";
  import Search from "./Search.svelte";
  import { tabs } from "./tabs.svelte";

  const problems = $derived(allProblems());
  let visited = -1;

  keepLanguageServer();
  offerCommands(() => [
    { title: "Go to the next problem", keys: "F8", run: nextProblem },
    { title: "Close the tab", run: () => tabs.active && tabs.close(tabs.active) },
  ]);

  function nextProblem(): void {
    const problem = problems[++visited % problems.length];
    if (problem) tabs.show(problem.path, problem.stretch);
  }

  $effect(() => {
    const place = navigation.pendingPlace;
    if (!place) return;
    navigation.pendingPlace = null;
    void untrack(() => showPlace(place));
  });

  $effect(() => () => (panels.menu = null));
</script>

{#snippet side()}
  <Tabs
    label="Project"
    tabs={[
      { id: "files", title: "Files" },
      { id: "search", title: "Search" },
    ]}
    bind:active={panels.side}
  >
    {#snippet actions()}
      <Button label="New file" icon={FilePlus} look="icon" onclick={() => askForNewFile()} />
    {/snippet}
    {#if panels.side === "files"}<FileTree />{:else}<Search />{/if}
  </Tabs>
{/snippet}

{#snippet findings()}
  <Tabs
    label="Findings"
    tabs={[
      {
        id: "problems",
        title: "Problems",
        count: problems.length,
        tone: problems[0]?.isError ? "danger" : "warning",
      },
      {
        id: "references",
        title: panels.references?.title ?? "References",
        count: panels.references?.hits.length,
      },
    ]}
    bind:active={panels.bottom}
  >
    {#if panels.bottom === "problems"}
      <Problems {problems} />
    {:else if panels.references}
      <Hits label="List of references" hits={panels.references.hits} />
    {:else}
      <Empty icon={Waypoints} title="See where a name is used">
        Put the cursor on it, and press <kbd>Shift+F12</kbd>.
      </Empty>
    {/if}
  </Tabs>
{/snippet}

<div class="write">
  <Split label="the file list" edge="left" size={212} pane={side}>
    <Split label="the preview" edge="right" size={320}>
      {#snippet pane()}<Preview />{/snippet}
      <Split label="the problems" edge="bottom" size={150} pane={findings}>
        {#if tabs.active === null}
          <Empty icon={FileCode} title="No file is open">
            Choose one on the left, or press <kbd>{spell("Mod+k")}</kbd> and type its name.
            {#snippet actions()}
              <Button label="New file" icon={FilePlus} onclick={() => askForNewFile()} />
            {/snippet}
          </Empty>
        {:else}
          <FileTabs />
          {#if tabs.old}
            <OldVersion path={tabs.active} {...tabs.old} />
          {:else}
            {#key tabs.active}<FileView path={tabs.active} />{/key}
          {/if}
        {/if}
      </Split>
    </Split>
  </Split>
</div>

{#if panels.menu}
  {#key panels.menu}<ContextMenu menu={panels.menu} onclose={() => (panels.menu = null)} />{/key}
{/if}

<style>
  .write {
    display: flex;
    min-width: 0;
    min-height: 0;
    overflow: clip;
  }
</style>
