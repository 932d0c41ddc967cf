<!-- A block of code, to read and to copy. -->
<script lang="ts">
  import type { SampleToken } from "../protocol";
  import CopyButton from "./CopyButton.svelte";
  import Tokens from "./Tokens.svelte";

  let { tokens }: { tokens: SampleToken[] } = $props();
</script>

<div class="sample">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="code" tabindex="0"><div><Tokens {tokens} /></div></div>
  <span><CopyButton label="Copy the code" text={tokens.map((it) => it.text).join("")} /></span>
</div>

<style>
  .sample {
    position: relative;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--sunken);
  }

  .code {
    overflow-x: auto;
    border-radius: inherit;
    line-height: 1.5;
  }

  .code div {
    width: max-content;
    padding: 10px 36px 10px 12px;
  }

  span {
    position: absolute;
    top: 8px;
    right: 6px;
    display: flex;
    border-radius: var(--radius);
    background: inherit;
  }
</style>
