<!-- The control of a tweak, an argument or a field of a fact. It gives only valid values. -->
<script lang="ts">
  import type { Field } from "../protocol";

  interface Props {
    field: Field;
    /** For screen readers; the field's name by default. */
    label?: string;
    /** Gives a number a slider. Without a declared range, it spans a few times this value. */
    around?: number;
    /** Fits in a row of a list. */
    small?: boolean;
    /** `literal` makes the value fit for a take. The control shows it until this has resolved. */
    onchange: (value: string) => unknown;
  }

  let { field, label, around, small, onchange }: Props = $props();
  /** What the author has set, until the field has caught up. */
  let draft = $state<string>();
  /** What is being typed, which a running scene must not write over. */
  let typed = $state<string>();

  const control = $derived(field.control);
  const name = $derived(label ?? field.name);
  const value = $derived(draft ?? field.value);
  const isWhole = $derived(control.kind === "Number" && control.is_whole);
  const limits = $derived(control.kind === "Number" ? control.range : null);
  const span = $derived.by((): [number, number] => {
    const reach = Math.max(Math.abs(around ?? 0) * 4, isWhole ? 10 : 1);
    return limits ?? [(around ?? 0) < 0 ? -reach : 0, reach];
  });
  const step = $derived(isWhole ? 1 : 10 ** Math.floor(Math.log10((span[1] - span[0] || 1) / 100)));

  /** How long an answered value may take to come back as the field's. */
  const ECHO_MS = 300;

  async function set(next: string): Promise<void> {
    [draft, typed] = [next, undefined];
    await onchange(next);
    setTimeout(() => draft === next && (draft = undefined), ECHO_MS);
  }

  function setNumber(input: HTMLInputElement): void {
    const [least, most] = limits ?? [-Infinity, Infinity];
    const number = Math.min(most, Math.max(least, input.valueAsNumber));
    if (Number.isFinite(number)) void set(String(isWhole ? Math.round(number) : number));
    else typed = undefined;
    input.value = value;
  }
</script>

<div class={{ small }}>
  {#if control.kind === "Switch"}
    <button
      type="button"
      role="switch"
      aria-label={name}
      aria-checked={value === "true"}
      onclick={() => set(String(value !== "true"))}
    ></button>
  {:else if control.kind === "Choice"}
    <select aria-label={name} {value} onchange={(event) => set(event.currentTarget.value)}>
      {#each control.options as option (option.value)}
        <option value={option.value}>{option.label}</option>
      {/each}
    </select>
  {:else if control.kind === "Number"}
    {#if around !== undefined || limits}
      <input
        type="range"
        aria-label={name}
        min={span[0]}
        max={span[1]}
        {step}
        {value}
        oninput={(event) => set(event.currentTarget.value)}
      />
    {/if}
    <input
      type="number"
      aria-label={around !== undefined || limits ? `${name}, exactly` : name}
      min={limits?.[0]}
      max={limits?.[1]}
      step={isWhole ? 1 : "any"}
      value={typed ?? value}
      oninput={(event) => (typed = event.currentTarget.value)}
      onchange={(event) => setNumber(event.currentTarget)}
      onblur={() => (typed = undefined)}
    />
  {:else if control.kind === "Text"}
    <input
      aria-label={name}
      value={typed ?? value}
      oninput={(event) => (typed = event.currentTarget.value)}
      onchange={(event) => set(event.currentTarget.value)}
      onblur={() => (typed = undefined)}
    />
  {:else}
    <code class="clipped muted" title={value}>{value}</code>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
  }

  .small {
    --control-height: 22px;
    font-size: 12px;
  }

  select,
  input {
    flex: 1;
    width: 0;
    margin: 0;
  }

  [type="range"] + [type="number"] {
    flex: 0 0 54px;
    padding: 0 6px;
    appearance: textfield;
  }

  ::-webkit-inner-spin-button {
    display: none;
  }

  button {
    position: relative;
    width: 30px;
    height: 18px;
    border-radius: 9px;
    background: var(--muted);
    outline-offset: 1px;
  }

  button::after {
    position: absolute;
    top: 2px;
    left: 2px;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--surface);
    content: "";
    transition: translate 0.1s;
  }

  button[aria-checked="true"] {
    background: var(--accent);
  }

  button[aria-checked="true"]::after {
    translate: 12px;
  }
</style>
