<!-- Statements that a viewer rates from 1 to 10. -->
<script lang="ts">
  let { questions, answers = $bindable() }: { questions: [string, string][]; answers: number[] } =
    $props();

  const POINTS = Array.from({ length: 10 }, (_, at) => at + 1);
</script>

<p class="muted">How far do you agree, from 1 for not at all to 10 for fully?</p>
{#each questions as [name, statement], at (name)}
  <fieldset>
    <legend>{statement}</legend>
    {#each POINTS as point (point)}
      <label>
        <input type="radio" {name} value={point} required bind:group={answers[at]} />{point}
      </label>
    {/each}
  </fieldset>
{/each}

<style>
  fieldset {
    display: flex;
    gap: 18px;
    padding: 4px 0;
    border: 0;
  }

  legend {
    padding: 0;
    font-weight: 600;
  }

  label {
    display: flex;
    align-items: center;
    gap: 4px;
  }
</style>
