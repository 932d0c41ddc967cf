<!-- The question that is being asked: a list to pick from, and a field to search it or to type. -->
<script lang="ts">
  import MapPin from "@lucide/svelte/icons/map-pin";
  import { untrack } from "svelte";

  import type { Asker, Question } from "./asker.svelte";

  const GAP = 6;

  let { asker, question }: { asker: Asker; question: Question<unknown> } = $props();
  const uid = $props.id();
  let box: HTMLElement;
  let text = $state(untrack(() => question.text ?? ""));
  let isTyped = $state(false);
  let active = $state(0);

  const typed = $derived(text.trim() ? question.typed?.(text.trim()) : undefined);
  const options = $derived.by(() => {
    const words = isTyped ? text.toLowerCase().split(/\s+/) : [];
    const own = typeof typed === "object" ? [typed] : [];
    const found = question.options.filter(
      ({ label, value }) =>
        words.every((it) => label.toLowerCase().includes(it)) && value !== own[0]?.value,
    );
    return [...own, ...found];
  });

  $effect(() => {
    const { left = 0, top = 0, bottom = 0 } = asker.anchor?.getBoundingClientRect() ?? {};
    const { width, height } = box.getBoundingClientRect();
    // The map stays free to be clicked.
    const edge = box.parentElement?.getBoundingClientRect().right ?? innerWidth;
    const isAbove = bottom + height + GAP > innerHeight && top > height + GAP;
    box.style.left = `${Math.max(0, Math.min(left, edge - width - GAP))}px`;
    box.style.top = `${Math.min(isAbove ? top - height - GAP : bottom + GAP, innerHeight - height - GAP)}px`;
    box.querySelector("input")?.select();
    box.querySelector("input")?.focus();
  });

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const option = options[active];
    if (step) active = (active + step + options.length) % Math.max(1, options.length);
    else if (event.key === "Enter" && option) asker.answer(option.value);
    else if (event.key === "Escape" || event.key === "Tab") asker.answer(undefined);
    else return;
    event.preventDefault();
    document.getElementById(`${uid}-${active}`)?.scrollIntoView({ block: "nearest" });
  }

  function leave({ target }: PointerEvent): void {
    const isAiming = question.aim && target instanceof HTMLCanvasElement;
    if (!isAiming && !box.contains(target as Node)) asker.answer(undefined);
  }
</script>

<svelte:window onpointerdowncapture={leave} />

<div class="picker" role="dialog" aria-label={question.title} bind:this={box}>
  <strong>{question.title}</strong>
  {#if question.aim}<p><MapPin size={13} /> Click on the map, or pick from the list.</p>{/if}
  <input
    role="combobox"
    aria-label={question.title}
    aria-expanded="true"
    aria-controls="{uid}-list"
    aria-activedescendant={options.length > 0 ? `${uid}-${active}` : undefined}
    placeholder={question.typed ? "Type it, or pick one" : "Search"}
    spellcheck="false"
    bind:value={text}
    oninput={() => ([active, isTyped] = [0, true])}
    {onkeydown}
  />
  <div id="{uid}-list" role="listbox" aria-label={question.title}>
    {#each options as option, index (index)}
      {#if option.group && option.group !== options[index - 1]?.group}
        <div class="caption" aria-hidden="true">{option.group}</div>
      {/if}
      <button
        id="{uid}-{index}"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        onclick={() => asker.answer(option.value)}
        onpointermove={() => (active = index)}
      >
        {option.label}
      </button>
    {/each}
  </div>
  {#if typeof typed === "string" || options.length === 0}
    <p role="status">{typed ?? "Nothing here fits."}</p>
  {:else if question.options.some((it) => it.detail)}
    <p class="detail">{options[active]?.detail?.replaceAll("`", "")}</p>
  {/if}
</div>

<style>
  .picker {
    position: fixed;
    z-index: 15;
    display: flex;
    flex-direction: column;
    gap: 6px;
    width: 380px;
    max-height: min(470px, 90vh);
    padding: 10px;
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  strong {
    font-weight: 600;
  }

  input {
    flex: none;
  }

  p {
    display: flex;
    flex: none;
    gap: 5px;
    color: var(--muted);
    font-size: 12px;
  }

  .detail {
    height: 44px;
    padding-top: 6px;
    overflow: hidden;
    border-top: 1px solid var(--line);
  }

  [role="listbox"] {
    margin: 0 -4px;
    overflow-y: auto;
  }

  .caption {
    padding: 8px 8px 2px;
  }

  button {
    display: block;
    width: 100%;
    padding: 4px 8px;
    border-radius: 4px;
    overflow-wrap: anywhere;
  }

  button[aria-selected="true"] {
    background: var(--accent-tint);
  }
</style>
