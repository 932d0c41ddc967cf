<!-- The scene as its player meets it: what has been told, and what can be done. -->
<script lang="ts">
  import Cues from "./Cues.svelte";
  import Story from "./Story.svelte";
</script>

<section aria-label="Player"><Story /><Cues /></section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
