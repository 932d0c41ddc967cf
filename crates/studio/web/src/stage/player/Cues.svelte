<script lang="ts">
  import CornerDownLeft from "@lucide/svelte/icons/corner-down-left";

  import type { Offer } from "../../protocol";
  import { offerCommands } from "../../shell/commands.svelte";
  import { live } from "../../shell/live.svelte";
  import { attempt } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import PlaceLink from "../../ui/PlaceLink.svelte";
  import { castRevision, giveAndPlay } from "../run.svelte";

  let sentence = $state("");
  /** What the last sentence could have meant. */
  let meant = $state.raw<Offer[]>([]);
  const menu = live("ListCues", () => ({ search: sentence, about: null }), castRevision);
  const offers = $derived(meant.length > 0 ? meant : (menu.value?.offers ?? []));
  const withheld = $derived(menu.value?.withheld ?? []);
  const isListening = $derived(menu.value?.is_listening ?? false);

  offerCommands(() => offers.map((it) => ({ title: `Cue: ${it.label}`, run: () => choose(it) })));

  async function choose(offer: Offer): Promise<void> {
    [sentence, meant] = ["", []];
    await giveAndPlay(offer.line);
  }

  async function say(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!isListening && offers[0]) return choose(offers[0]);
    const choices = await attempt("Say", { sentence });
    meant = choices ?? [];
    if (choices?.length !== 0) return;
    sentence = "";
    await attempt("Play", {});
  }
</script>

<div class="cues" role="group" aria-label="Cues">
  <h2 class="caption">{meant.length > 0 ? "Which do you mean?" : "Cues"}</h2>
  <ul>
    {#each offers as offer (offer.line)}
      <li><button title={offer.line} onclick={() => choose(offer)}>{offer.label}</button></li>
    {/each}
    {#if menu.value?.more}<li class="muted">and {menu.value.more} more; type to find one</li>{/if}
    {#if withheld.length > 0}
      <li class="withheld muted">
        Not on offer:
        {#each withheld as cue, index (index)}
          {#if cue.place}<PlaceLink place={cue.place}>{cue.name}</PlaceLink>{:else}<span>
              {cue.name}
            </span>{/if}
        {/each}
      </li>
    {/if}
    {#if menu.value && offers.length + withheld.length === 0}
      <li class="muted">
        {sentence
          ? isListening
            ? "Enter says it."
            : "No cue has those words."
          : "There is no cue to give."}
      </li>
    {/if}
  </ul>
  <form onsubmit={say}>
    <input
      aria-label="Say or find a cue"
      placeholder={isListening ? "Say something, or find a cue" : "Find a cue"}
      bind:value={sentence}
      oninput={() => (meant = [])}
    />
    <Button
      label="Give it"
      icon={CornerDownLeft}
      look="icon"
      type="submit"
      disabled={!sentence.trim()}
    />
  </form>
</div>

<style>
  .cues {
    display: flex;
    flex: 0 1 auto;
    flex-direction: column;
    gap: 6px;
    min-height: 0;
    max-height: 52%;
    padding: 8px 0;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }

  h2 {
    padding: 0 12px;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 0 12px;
    overflow: hidden auto;
    font-size: 12px;
    list-style: none;
  }

  button {
    padding: 3px 9px;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    background: var(--surface);
    overflow-wrap: anywhere;
  }

  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }

  .withheld {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    width: 100%;
    white-space: nowrap;
  }

  form {
    display: flex;
    gap: 2px;
    padding: 0 6px 0 12px;
  }

  input {
    flex: 1;
    width: 0;
  }
</style>
