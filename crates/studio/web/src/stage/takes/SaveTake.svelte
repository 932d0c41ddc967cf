<script lang="ts">
  import { call, news, Refusal } from "../../shell/connection.svelte";
  import { attempt, toast } from "../../shell/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { createFile, openFile } from "../../write/documents.svelte";
  import { saving, takePaths, withLines } from "./takes.svelte";

  let { expectations }: { expectations: string[] } = $props();
  let name = $state(freeName());
  let isRecording = $state(false);
  let isSaving = $state(false);
  let refusal = $state<string>();

  const path = $derived(`takes/${name.trim()}.take`);
  const objection = $derived.by(() => {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u.test(name.trim())) {
      return "A name has letters, digits, spaces and dashes.";
    }
    return !isSaving && takePaths().includes(path) ? "There is a take of that name." : undefined;
  });

  // The take ends where the run stands when it is written.
  void attempt("Pause", {});

  function freeName(): string {
    let number = 1;
    while (takePaths().includes(`takes/take-${number}.take`)) number += 1;
    return `take-${number}`;
  }

  const close = () => (saving.expectations = undefined);

  async function save(): Promise<void> {
    const [file, ticks] = [path, news("Transport")?.run?.ticks ?? 0];
    isSaving = true;
    try {
      const text = await call("WriteTake", { is_recording: isRecording });
      await createFile(file, withLines(text, expectations));
      toast(`Saved ${file}.`, "good", { label: "Open", run: () => openFile(file) });
      await call("StartRun", { take: file, scene: null, seed: null, ticks });
      close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [refusal, isSaving] = [error.message, false];
    }
  }
</script>

<Dialog title="Save the run as a take" onclose={close} onsubmit={save}>
  <label class="name">Name <input bind:value={name} aria-invalid={Boolean(objection)} /></label>
  <label class="choice">
    <input type="radio" name="kind" value={false} bind:group={isRecording} />
    <span>
      Script <span class="muted">Cues and tweaks. It fits the program after most edits.</span>
    </span>
  </label>
  <label class="choice">
    <input type="radio" name="kind" value={true} bind:group={isRecording} />
    <span>
      Recording <span class="muted">Every decision and reload too. It repeats a bug exactly.</span>
    </span>
  </label>
  {#if expectations.length > 0}<pre>{expectations.join("\n")}</pre>{/if}
  {#if objection ?? refusal}<p role="alert">{objection ?? refusal}</p>{/if}
  {#snippet actions()}
    <Button label="Cancel" onclick={close} />
    <Button label="Save" look="primary" type="submit" disabled={isSaving || Boolean(objection)} />
  {/snippet}
</Dialog>

<style>
  .name {
    display: grid;
    gap: 4px;
    font-weight: 500;
  }

  .choice {
    display: flex;
    align-items: baseline;
    gap: 6px;
    font-weight: 500;
  }

  .muted {
    display: block;
    font-weight: 400;
  }

  pre {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  p {
    color: var(--danger);
  }
</style>
