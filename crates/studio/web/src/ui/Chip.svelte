<!-- Words of a sentence that can be clicked to change them. -->
<script lang="ts">
  interface Props {
    text: string;
    /** What a click is for. */
    tip: string;
    look?: "words" | "value" | "joint" | "code" | "minor";
    onclick: () => unknown;
  }

  let { text, tip, look = "words", onclick }: Props = $props();
</script>

<button type="button" class={look} title={tip} {onclick}>{text}</button>

<style>
  button {
    max-width: 100%;
    padding: 1px 3px;
    border-radius: 5px;
    overflow-wrap: anywhere;
  }

  button:hover {
    background: var(--hover);
    color: var(--text);
  }

  .value {
    padding: 1px 7px;
    background: var(--accent-tint);
    color: var(--accent);
    font-weight: 500;
  }

  .joint {
    color: var(--plum);
    font-weight: 600;
  }

  .code {
    background: var(--sunken);
    font: 12px var(--mono);
  }

  .minor {
    color: var(--muted);
    font-size: 12px;
  }
</style>
