<script lang="ts">
  import Dices from "@lucide/svelte/icons/dices";
  import Pin from "@lucide/svelte/icons/pin";

  import type { InstanceCard, InstanceSettings } from "../protocol";
  import { attempt, reporting } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import { vary } from "./actions";
  import Pins from "./Pins.svelte";
  import TakeChoice from "./TakeChoice.svelte";
  import TweakList from "./TweakList.svelte";

  let { card, pins }: { card: InstanceCard; pins: string[] } = $props();
  let showsPins = $state(false);
  const settings = $derived(card.settings);

  function change(wish: Partial<InstanceSettings>): Promise<unknown> {
    return attempt("ChangeInstance", { id: card.id, settings: { ...settings, ...wish } });
  }
</script>

<div class="form">
  <span>Take</span>
  <TakeChoice take={settings.take} onchange={(take) => change({ take })} />
  <span></span>
  <span>Seed</span>
  <input
    aria-label="Seed of the instance"
    inputmode="numeric"
    placeholder={card.seed}
    value={settings.seed}
    oninput={({ currentTarget: it }) => (it.value = it.value.replace(/\D/g, ""))}
    onchange={({ currentTarget: it }) => change({ seed: it.value || null })}
  />
  <Button
    label="Vary the seed"
    icon={Dices}
    look="icon"
    onclick={() => reporting(vary(settings, null))}
  />
  <span>Code</span>
  <select
    aria-label="Version of the code"
    value={settings.code ?? ""}
    onchange={({ currentTarget: it }) => change({ code: it.value || null })}
  >
    <option value="">Latest code</option>
    {#each pins as pin (pin)}<option value={pin}>{pin}</option>{/each}
  </select>
  <Button
    label="Pin versions of the code"
    icon={Pin}
    look="icon"
    onclick={() => (showsPins = true)}
  />
</div>
<h3 class="caption">Tweaks</h3>
<TweakList
  {settings}
  onset={(name, value) => change({ tweaks: { ...settings.tweaks, [name]: value } })}
/>

{#if showsPins}<Pins {pins} onclose={() => (showsPins = false)} />{/if}

<style>
  .form {
    display: grid;
    grid-template-columns: 44px minmax(0, 1fr) auto;
    align-items: center;
    gap: 6px;
  }
</style>
