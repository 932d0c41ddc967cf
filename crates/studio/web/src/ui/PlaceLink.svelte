<!-- A link to a place in the source. Without children it reads `file:line`. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Place } from "../protocol";
  import { navigation } from "../shell/navigation.svelte";

  let { place, children }: { place: Place; children?: Snippet } = $props();
</script>

<button
  type="button"
  class="link clipped"
  title="{place.path}:{place.line}"
  onclick={() => navigation.showPlace(place)}
>
  {#if children}{@render children()}{:else}{place.path}:{place.line}{/if}
</button>
