<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import { attempt } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";

  let { pins, onclose }: { pins: string[]; onclose: () => void } = $props();
  let name = $state("");

  async function pin(): Promise<void> {
    if ((await attempt("PinCode", { name })) !== undefined) name = "";
  }
</script>

<Dialog title="Versions of the code" {onclose} onsubmit={pin}>
  <p class="muted">
    Pin the code before you change it, and an instance can go on running it. Pins last until the
    studio stops.
  </p>
  <div>
    <input
      class="spacer"
      aria-label="Name of the version"
      placeholder="A name for the code as it is now"
      required
      bind:value={name}
    />
    <Button label="Pin" look="primary" type="submit" />
  </div>
  {#each pins as pin (pin)}
    <div>
      <span class="clipped spacer">{pin}</span>
      <Button
        label="Drop {pin}"
        icon={X}
        look="icon"
        small
        onclick={() => attempt("UnpinCode", { name: pin })}
      />
    </div>
  {/each}
  {#snippet actions()}<Button label="Close" onclick={onclose} />{/snippet}
</Dialog>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
