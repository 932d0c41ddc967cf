<!-- A form that fills in fields. -->
<script lang="ts">
  import type { Field } from "../protocol";
  import FieldInput from "../ui/FieldInput.svelte";

  let { fields = $bindable() }: { fields: Field[] } = $props();
</script>

{#each fields as field, index (field.name)}
  <div>
    <span class="clipped">{field.name} <span class="muted">{field.type_name}</span></span>
    <FieldInput {field} onchange={(value) => (fields = fields.with(index, { ...field, value }))} />
  </div>
{/each}

<style>
  div {
    display: grid;
    grid-template-columns: 40% 1fr;
    align-items: center;
    gap: 8px;
  }
</style>
