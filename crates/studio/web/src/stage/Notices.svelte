<!-- The one thing that the author most needs to know about the run now. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { attempt } from "../shell/toasts.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import PlaceLink from "../ui/PlaceLink.svelte";
  import Prose from "../ui/Prose.svelte";
  import { askAbout } from "./events/questions";
  import { revision } from "./run.svelte";

  const transport = $derived(news("Transport"));
  const run = $derived(transport?.run);
  const troubles = live("CountTroubles", () => ({}), revision);
  let dismissed = $state<string>();
  const latest = $derived(troubles.value?.latest);
  const trouble = $derived(JSON.stringify(latest) === dismissed ? undefined : latest);
  const replay = () => attempt("Restart", { repeats_inputs: true });
</script>

{#if transport?.errors}
  <Banner tone="warning">
    The code has {transport.errors === 1 ? "an error" : `${transport.errors} errors`}.
    {#if run}Its last good version goes on.{/if}
    {#snippet actions()}
      {#if navigation.workspace !== "write"}
        <Button label="Show" small onclick={() => (navigation.workspace = "write")} />
      {/if}
    {/snippet}
  </Banner>
{:else if transport?.trouble}
  <Banner tone="danger">
    <Prose text={transport.trouble} />
    {#snippet actions()}
      <Button label="Restart" small onclick={() => attempt("Restart", { repeats_inputs: false })} />
    {/snippet}
  </Banner>
{:else if transport?.halt}
  {const halt = $derived(transport.halt)}
  <Banner tone="accent">
    <Prose text={halt.text} />
    {#snippet actions()}
      {#if halt.place}<PlaceLink place={halt.place} />{/if}
    {/snippet}
  </Banner>
{:else if run?.is_outdated && transport?.state !== "Winding"}
  <Banner tone="accent">
    This tick ran an earlier version of the code.
    {#snippet actions()}
      {#if !run.ending}
        <Button
          label="Use the latest from here"
          small
          onclick={() => attempt("UseLatestCode", {})}
        />
      {/if}
      <Button label="Replay with the latest" small onclick={replay} />
    {/snippet}
  </Banner>
{:else if run?.ending}
  <Banner tone="accent">
    The scene has reached the ending <strong>{run.ending}</strong>. Rewind to try another way.
  </Banner>
{:else if trouble}
  {const ask = $derived(askAbout(trouble))}
  <Banner tone={trouble.kind === "Error" ? "danger" : "warning"}>
    <strong>{trouble.label ?? trouble.kind.toLowerCase()}:</strong>
    <Prose text={trouble.title} />
    {#snippet actions()}
      {#if trouble.place}<PlaceLink place={trouble.place} />{/if}
      {#if ask}<Button label="Why?" small onclick={ask} />{/if}
      <Button
        label="Dismiss"
        icon={X}
        look="icon"
        small
        onclick={() => (dismissed = JSON.stringify(latest))}
      />
    {/snippet}
  </Banner>
{/if}

<style>
  strong {
    font-weight: 600;
  }
</style>
