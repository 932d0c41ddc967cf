<!-- Code in the editor's colours. -->
<script lang="ts">
  import type { SampleTint, SampleToken } from "../protocol";
  import type { Tone } from "../ui/icon";

  const TONES: Record<SampleTint, Tone | "muted"> = {
    keyword: "plum",
    comment: "muted",
    string: "good",
    number: "warning",
    type: "teal",
    call: "accent",
  };

  let { tokens }: { tokens: SampleToken[] } = $props();
</script>

<code>
  {#each tokens as { text, tint }, index (index)}
    <span style:color={tint && `var(--${TONES[tint]})`}>{text}</span>
  {/each}
</code>

<style>
  code {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
