<script lang="ts">
  import { navigation } from "../shell/navigation.svelte";

  let { name }: { name: string } = $props();
</script>

<button
  type="button"
  class="link clipped"
  title="Select {name}"
  onclick={() => (navigation.character = name)}
>
  {name}
</button>
