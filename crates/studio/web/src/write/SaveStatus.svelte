<!-- Says how the author's edits stand. It is always shown, so it also has the commands on files. -->
<script lang="ts">
  import { offerCommands } from "../shell/commands.svelte";
  import { connection, news } from "../shell/connection.svelte";
  import type { Tone } from "../ui/icon";
  import { askForNewAddress, fileCommands } from "./commands";
  import { documents, openFile } from "./documents.svelte";
  import { baseName, listedFiles } from "./listing";
  import { panels } from "./panels.svelte";
  import PromptDialog from "./PromptDialog.svelte";
  import { keepDocumentsUp } from "./upkeep.svelte";

  keepDocumentsUp();
  offerCommands(fileCommands);

  const waiting = $derived([...documents.values()].filter((it) => it.keeper));

  const status = $derived.by((): { text: string; tone?: Tone; run?: () => void } => {
    const about = (path: string, text: string, tone: Tone) => ({
      text: `${text} ${baseName(path)}`,
      tone,
      run: () => openFile(path),
    });
    if (connection.status !== "open" && waiting.length > 0) {
      const isKept = waiting.every((it) => it.keeper === "browser");
      const text = isKept ? "Kept in this browser" : "Only in this tab";
      return { text, tone: isKept ? "warning" : "danger", run: askForNewAddress };
    }
    const failed = listedFiles().find((it) => it.failure) ?? waiting.find((it) => it.refusal);
    if (failed) return about(failed.path, "Not saved:", "danger");
    const contested = listedFiles().find((it) => it.rivals.length > 0);
    if (contested) return about(contested.path, "Two versions of", "warning");
    if (waiting.length > 0 || listedFiles().some((it) => !it.is_saved)) {
      return { text: connection.status === "open" ? "Saving…" : "Kept as a draft" };
    }
    const problem = news("ProjectFiles")?.problems.find((it) => it.path === "enabl.toml");
    return problem ? about(problem.path, "Problem with", "danger") : { text: "Saved" };
  });

  function guard(event: BeforeUnloadEvent): void {
    if (waiting.some((it) => it.keeper === "nobody")) event.preventDefault();
  }
</script>

<svelte:window onbeforeunload={guard} />

<p class="clipped" data-testid="save-status" style:color="var(--{status.tone ?? 'muted'})">
  {#if status.run}
    <button class="clipped" title={status.text} onclick={status.run}>{status.text}</button>
  {:else}
    {status.text}
  {/if}
</p>

{#if panels.prompt}
  <PromptDialog prompt={panels.prompt} onclose={() => (panels.prompt = null)} />
{/if}

<style>
  p {
    font-size: 11px;
    line-height: 15px;
  }

  button {
    display: block;
    max-width: 100%;
    font-weight: 500;
  }

  button:hover {
    text-decoration: underline;
  }
</style>
