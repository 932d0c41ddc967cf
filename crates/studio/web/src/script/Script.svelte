<!-- The writer's desk, with the scene playing beside it. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import ScrollText from "@lucide/svelte/icons/scroll-text";

  import Button from "../ui/Button.svelte";
  import Empty from "../ui/Empty.svelte";
  import Split from "../ui/Split.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { keepLanguageServer } from "../write/language/server.svelte";
  import Characters from "./Characters.svelte";
  import { chosen, Desk, type DeskTab } from "./desk.svelte";
  import NewScene from "./NewScene.svelte";
  import Outline from "./Outline.svelte";
  import Page from "./Page.svelte";
  import Reading from "./Reading.svelte";
  import Voice from "./Voice.svelte";

  const TABS: { id: DeskTab; title: string }[] = [
    { id: "script", title: "Script" },
    { id: "outline", title: "Outline" },
    { id: "characters", title: "Characters" },
    { id: "voice", title: "Voice" },
  ];

  keepLanguageServer();
  const desk = new Desk();
  let isNaming = $state(false);
</script>

<Split label="the reading" edge="right" size={420}>
  {#snippet pane()}<Reading script={desk.script} />{/snippet}
  <Tabs label="The writer's desk" tabs={TABS} bind:active={chosen.tab}>
    {#snippet actions()}
      {#if desk.script && ["script", "outline"].includes(chosen.tab)}
        <select
          aria-label="Scene"
          value={desk.script.path}
          onchange={({ currentTarget }) => (chosen.path = currentTarget.value)}
        >
          {#each desk.scripts as { path, name } (path)}<option value={path}>{name}</option>{/each}
        </select>
      {/if}
      <Button label="New scene" icon={Plus} look="quiet" onclick={() => (isNaming = true)} />
    {/snippet}
    {#if !desk.contents}
      <span></span>
    {:else if chosen.tab === "characters"}
      <Characters {desk} contents={desk.contents} />
    {:else if chosen.tab === "voice"}
      <Voice {desk} />
    {:else if !desk.script}
      <Empty icon={ScrollText} title="Nothing is written yet">
        A script says what the characters of a scene say and do, and what the player can choose.
        {#snippet actions()}<Button
            label="Write a scene"
            look="primary"
            onclick={() => (isNaming = true)}
          />{/snippet}
      </Empty>
    {:else if chosen.tab === "outline"}
      <Outline {desk} script={desk.script} />
    {:else}
      {#key desk.script.path}<Page path={desk.script.path} />{/key}
    {/if}
  </Tabs>
</Split>
{#if isNaming}<NewScene {desk} onclose={() => (isNaming = false)} />{/if}
