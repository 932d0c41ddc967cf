<!-- The panels about the whole run. -->
<script lang="ts">
  import { offerCommands } from "../shell/commands.svelte";
  import { live } from "../shell/live.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import Breakpoints from "./debug/Breakpoints.svelte";
  import Watches from "./debug/Watches.svelte";
  import Director from "./director/Director.svelte";
  import Events from "./events/Events.svelte";
  import { panels } from "./panels.svelte";
  import Profile from "./profile/Profile.svelte";
  import Resources from "./Resources.svelte";
  import { revision } from "./run.svelte";
  import Takes from "./takes/Takes.svelte";
  import Timeline from "./timeline/Timeline.svelte";
  import Waits from "./Waits.svelte";

  const troubles = live("CountTroubles", () => ({}), revision);
  const tabs = $derived([
    { id: "timeline" as const, title: "Timeline" },
    {
      id: "events" as const,
      title: "Events",
      count: troubles.value?.count,
      tone: "warning" as const,
    },
    { id: "waits" as const, title: "Waits" },
    { id: "resources" as const, title: "Resources" },
    { id: "director" as const, title: "Director" },
    { id: "debug" as const, title: "Breakpoints and watches" },
    { id: "takes" as const, title: "Takes" },
    { id: "profile" as const, title: "Profile" },
  ]);

  offerCommands(() =>
    tabs.map(({ id, title }) => ({ title: `Show: ${title}`, run: () => (panels.bottom = id) })),
  );
</script>

<Tabs label="The run" {tabs} bind:active={panels.bottom}>
  {#if panels.bottom === "timeline"}
    <Timeline />
  {:else if panels.bottom === "events"}
    <Events />
  {:else if panels.bottom === "waits"}
    <Waits />
  {:else if panels.bottom === "resources"}
    <Resources />
  {:else if panels.bottom === "director"}
    <Director />
  {:else if panels.bottom === "debug"}
    <div><Breakpoints /><Watches /></div>
  {:else if panels.bottom === "profile"}
    <Profile />
  {:else}
    <Takes />
  {/if}
</Tabs>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    min-height: 0;
  }
</style>
