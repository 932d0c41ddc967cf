<!-- The tabs of one entity, or the cards of one named stack. -->
<script lang="ts">
  import type { Formula, Sheet } from "../protocol";
  import { toast } from "../shell/toasts.svelte";
  import Badge from "../ui/Badge.svelte";
  import Banner from "../ui/Banner.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import type { Desk } from "./desk.svelte";
  import Hints from "./Hints.svelte";
  import { lightOf } from "./lights";
  import Settings from "./Settings.svelte";
  import Stack from "./Stack.svelte";
  import { settingsOf, type TabId, TABS } from "./tabs";
  import Trigger from "./Trigger.svelte";

  let { desk, sheet }: { desk: Desk; sheet: Sheet } = $props();
  let active = $state<TabId>("spatial");

  const tab = $derived(TABS.find((it) => it.id === active) ?? TABS[0]);
  const top = $derived({ is_tactical: active === "tactical", trail: [] });
  const duress = $derived(lightOf(desk, sheet.duress_place));
  const countOf = (id: TabId) =>
    (id === "spatial" || id === "tactical" ? sheet[id] : settingsOf(desk, id)).length;
  const tabs = $derived(
    TABS.slice(0, sheet.is_entity ? undefined : 1).map((it) => ({ ...it, count: countOf(it.id) })),
  );

  function setDuress(formula: Formula | null): void {
    if (formula) void desk.edit({ verb: "SetDuress", formula }, "changing what duress is");
    else toast("duress needs a condition; remove the layers to do without it", "danger");
  }
</script>

<Tabs label={sheet.name} {tabs} bind:active>
  {#if sheet.is_damaged}
    <Banner tone="danger">
      The text of {sheet.name} has a mistake. <PlaceLink place={sheet.place}>
        Mend it in Write.
      </PlaceLink>
    </Banner>
  {:else}
    {#if duress && active === "spatial"}
      <Banner tone="warning">
        {desk.who} is under duress, so the tactical layers have taken over.
      </Banner>
    {/if}
    <div class="sheet">
      <p class="muted">{tab.about}</p>
      {#if "verb" in tab}
        <Settings {desk} {sheet} tab={tab.id} verb={tab.verb} />
      {:else}
        {#if top.is_tactical && sheet.duress}
          <p class="duress">
            <strong>They take over when</strong>
            <Trigger {desk} formula={sheet.duress} onchange={setDuress} />
            {#if duress}<Badge {...duress} />{/if}
          </p>
        {/if}
        <Stack {desk} cards={sheet[tab.id]} at={top} />
        <Hints {desk} at={top} />
      {/if}
      {#if sheet.has_code}
        <p class="muted note">
          {sheet.name} also has <PlaceLink place={sheet.place}>parts written as text</PlaceLink>,
          which the cards leave as they are.
        </p>
      {/if}
    </div>
  {/if}
</Tabs>

<style>
  .sheet {
    flex: 1;
    padding: 12px 14px 24px;
    overflow-y: auto;
    background: var(--sunken);
  }

  .sheet > p {
    margin-bottom: 6px;
  }

  .duress {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 3px;
    font-size: 14px;
  }

  strong {
    font-weight: 600;
  }

  .note {
    margin-top: 14px;
  }
</style>
