<!-- Whose cards are shown, and the way to a new character. -->
<script lang="ts">
  import Redo from "@lucide/svelte/icons/redo-2";
  import Undo from "@lucide/svelte/icons/undo-2";
  import UserPlus from "@lucide/svelte/icons/user-plus";

  import type { PlanEdit } from "../protocol";
  import { call } from "../shell/connection.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { reporting } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import { redo, transform, undo } from "../write/documents.svelte";
  import { history } from "../write/history.svelte";
  import { type Desk, keyOf } from "./desk.svelte";
  import { askStart } from "./sites";

  const NAME = { required: true, pattern: "[\\p{L}_][\\p{L}\\p{N}_]*", title: "One word" };

  let { desk }: { desk: Desk } = $props();
  let newcomer = $state<{ name: string; entity: string }>();
  const groups = $derived([
    { label: "Roles", sheets: desk.sheets.filter((it) => it.is_entity) },
    { label: "Named stacks", sheets: desk.sheets.filter((it) => !it.is_entity) },
  ]);

  async function cast({ name, entity }: NonNullable<typeof newcomer>): Promise<void> {
    newcomer = undefined;
    const start = await askStart(desk.asker, name);
    if (!start) return;
    const [{ path }, at] = start;
    const isNew = !desk.sheets.some((it) => it.name === entity);
    const role = isNew ? `\nbehaving_entity ${entity} {\n    layers { }\n}\n` : "";
    const edit: PlanEdit = { verb: "Cast", name, entity, arguments: [], at };
    const change = async (text: string) =>
      (await call("EditPlan", { path, text: text + role, edit })).text;
    await desk.rewind();
    await reporting(transform(path, change, `casting ${name}`));
    await desk.read();
    const sheet = desk.sheets.find((it) => it.name === entity);
    if (sheet) desk.choose(keyOf(sheet));
  }
</script>

<div class="toolbar">
  {#if desk.sheet}
    <select
      class="role"
      aria-label="Role"
      value={keyOf(desk.sheet)}
      onchange={({ currentTarget }) => desk.choose(currentTarget.value)}
    >
      {#each groups.filter((it) => it.sheets.length > 0) as { label, sheets } (label)}
        <optgroup {label}>
          {#each sheets as sheet (sheet)}<option value={keyOf(sheet)}>{sheet.name}</option>{/each}
        </optgroup>
      {/each}
    </select>
    <span class="muted clipped">{desk.who ? "played by" : "is not in this scene"}</span>
    {#if desk.who}
      <select
        aria-label="Played by"
        value={desk.who}
        onchange={({ currentTarget }) => (navigation.character = currentTarget.value)}
      >
        {#each desk.players as { name } (name)}<option>{name}</option>{/each}
      </select>
    {/if}
  {/if}
  <span class="spacer"></span>
  <Button
    label="Undo"
    keys="Mod+z"
    icon={Undo}
    look="icon"
    disabled={history.done.length === 0}
    onclick={undo}
  />
  <Button
    label="Redo"
    icon={Redo}
    look="icon"
    disabled={history.undone.length === 0}
    onclick={redo}
  />
  <Button
    label="New character"
    icon={UserPlus}
    onclick={() => (newcomer = { name: "", entity: "" })}
  />
</div>

{#if newcomer}
  <Dialog
    title="New character"
    onclose={() => (newcomer = undefined)}
    onsubmit={() => newcomer && cast(newcomer)}
  >
    <label>Name <input {...NAME} placeholder="Greta" bind:value={newcomer.name} /></label>
    <label>Role <input {...NAME} placeholder="Guard" bind:value={newcomer.entity} /></label>
    <p class="muted">All who play one role share its cards. A new role starts with none.</p>
    {#snippet actions()}
      <Button label="Cancel" onclick={() => (newcomer = undefined)} />
      <Button label="Choose where it starts" look="primary" type="submit" />
    {/snippet}
  </Dialog>
{/if}

<style>
  .role {
    font-weight: 600;
  }

  label {
    display: grid;
    grid-template-columns: 60px 1fr;
    align-items: center;
  }
</style>
