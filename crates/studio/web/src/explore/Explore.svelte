<script lang="ts" module>
  const TABS = [
    { id: "story", title: "Story map" },
    { id: "coverage", title: "Coverage" },
    { id: "graph", title: "Graph" },
    { id: "decisions", title: "Decisions" },
    { id: "sweep", title: "Sweep" },
  ] as const;

  const shown = $state<{ tab: (typeof TABS)[number]["id"] }>({ tab: "story" });
</script>

<script lang="ts">
  import Telescope from "@lucide/svelte/icons/telescope";

  import { offerCommands } from "../shell/commands.svelte";
  import { news } from "../shell/connection.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import Coverage from "./Coverage.svelte";
  import Decisions from "./Decisions.svelte";
  import Findings from "./Findings.svelte";
  import Graph from "./Graph.svelte";
  import SearchForm from "./SearchForm.svelte";
  import StoryMap from "./StoryMap.svelte";
  import Sweep from "./Sweep.svelte";

  const search = $derived(news("Exploration")?.search);

  offerCommands(() =>
    TABS.map(({ id, title }) => ({ title: `Show: ${title}`, run: () => (shown.tab = id) })),
  );
</script>

<Split label="the findings" edge="left" size={380}>
  {#snippet pane()}
    <SearchForm />
    {#if search}<Findings {search} />{/if}
  {/snippet}
  <Tabs label="What is known" tabs={[...TABS]} bind:active={shown.tab}>
    {#if shown.tab === "graph"}
      <Graph />
    {:else if shown.tab === "decisions"}
      <Decisions />
    {:else if shown.tab === "sweep"}
      <Sweep />
    {:else if !search}
      <Empty icon={Telescope} title="Explore the scene first">
        Thousands of runs then show which ways the story goes, and which lines they reach.
      </Empty>
    {:else if shown.tab === "story"}
      <StoryMap />
    {:else}
      <Coverage />
    {/if}
  </Tabs>
</Split>
