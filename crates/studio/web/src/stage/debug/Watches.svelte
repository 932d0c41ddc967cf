<script lang="ts">
  import X from "@lucide/svelte/icons/x";

  import { live } from "../../shell/live.svelte";
  import Button from "../../ui/Button.svelte";
  import { panels } from "../panels.svelte";
  import { revision, subject } from "../run.svelte";

  let text = $state("");
  let isOfWorld = $state(false);
  const readings = live("ReadWatches", () => ({ watches: panels.watches }), revision);

  function add(event: SubmitEvent): void {
    event.preventDefault();
    panels.watches.push({ who: isOfWorld ? null : subject(), text: text.trim() });
    text = "";
  }
</script>

<section aria-label="Watches">
  <form onsubmit={add}>
    <select aria-label="Whose" bind:value={isOfWorld}>
      {#if subject()}<option value={false}>{subject()}</option>{/if}
      <option value={true}>World</option>
    </select>
    <input
      aria-label="New watch"
      placeholder="An expression, or a test: (Taken)"
      bind:value={text}
    />
    <Button label="Watch" small type="submit" disabled={!text.trim()} />
  </form>
  {#if readings.refusal}<p class="error">{readings.refusal}</p>{/if}
  <ul>
    {#each panels.watches as watch, index (watch)}
      {const reading = $derived(readings.value?.[index])}
      <li>
        <span class="muted">{watch.who ?? "World"}</span>
        <code class="clipped" title={watch.text}>{watch.text}</code>
        <output
          class={["clipped", "spacer", { error: reading?.is_error }]}
          aria-live="off"
          title="{reading?.value} {reading?.detail}"
        >
          {reading?.value} <span class="muted">{reading?.detail}</span>
        </output>
        <Button
          label="Remove the watch"
          icon={X}
          look="icon"
          small
          onclick={() => panels.watches.splice(index, 1)}
        />
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    --control-height: 24px;
    padding: 4px 6px 4px 12px;
    overflow: hidden auto;
    font-size: 12px;
  }

  ul {
    padding: 0;
  }

  form,
  li {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 30px;
  }

  select {
    max-width: 90px;
  }

  input {
    flex: 1;
    width: 0;
  }

  code {
    max-width: 40%;
    font-size: 11px;
  }

  output {
    font-weight: 500;
  }

  output span {
    font-weight: 400;
  }

  .error {
    color: var(--danger);
  }
</style>
