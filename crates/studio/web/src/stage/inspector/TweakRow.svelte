<script lang="ts">
  import FilePen from "@lucide/svelte/icons/file-pen";
  import LayoutGrid from "@lucide/svelte/icons/layout-grid";
  import Undo2 from "@lucide/svelte/icons/undo-2";

  import { varyTweak } from "../../compare/actions";
  import type { Tweak } from "../../protocol";
  import { call } from "../../shell/connection.svelte";
  import { reporting, toast } from "../../shell/toasts.svelte";
  import Badge from "../../ui/Badge.svelte";
  import Button from "../../ui/Button.svelte";
  import FieldInput from "../../ui/FieldInput.svelte";
  import { literal, shownValue } from "../../ui/literal";
  import { openFile, transform } from "../../write/documents.svelte";
  import { give } from "../run.svelte";

  let { tweak }: { tweak: Tweak } = $props();
  const field = $derived(tweak.field);
  const written = $derived(tweak.written ?? field.value);

  const set = (value: string) => give(tweak.setting + literal(field, value));

  async function writeBack(): Promise<void> {
    const { name } = field;
    const { path } = await call("WriteBack", { tweak: name, file: null });
    const change = async (text: string) =>
      (await call("WriteBack", { tweak: name, file: { path, text } })).text;
    await transform(path, change, `writing ${name} back`);
    toast(`Wrote ${name} to ${path}.`, "good", { label: "Open", run: () => openFile(path) });
  }
</script>

<div class="tweak" role="group" aria-label="Tweak {field.name}">
  <span class="clipped" title="{field.type_name} {field.name}">
    {tweak.title.split(".").at(-1)}
  </span>
  <FieldInput {field} around={Number(written) || 0} onchange={set} />
  {#if field.control.kind !== "Text"}
    <Button
      label="Vary this tweak"
      icon={LayoutGrid}
      look="icon"
      small
      onclick={() => reporting(varyTweak(field.name))}
    />
  {/if}
  {#if written !== field.value}
    <div class="live">
      <Badge text="live only" tone="warning" title="The source has {shownValue(field, written)}." />
      <span class="spacer"></span>
      <Button label="Reset" icon={Undo2} look="quiet" small onclick={() => set(written)} />
      <Button label="Write to source" icon={FilePen} small onclick={() => reporting(writeBack())} />
    </div>
  {/if}
</div>

<style>
  .tweak {
    --control-height: 26px;
    display: grid;
    grid-template-columns: 34% minmax(0, 1fr) 22px;
    align-items: center;
    gap: 4px 6px;
    min-height: 32px;
    padding: 3px 0;
    font-size: 12px;
  }

  .live {
    display: flex;
    grid-column: 1 / 3;
    align-items: center;
    gap: 4px;
    margin-bottom: 4px;
  }
</style>
