<!-- The script as a page to type on, with a menu of all that can stand in it. -->
<script lang="ts">
  import { EditorView } from "@codemirror/view";
  import ChevronDown from "@lucide/svelte/icons/chevron-down";

  import { live } from "../shell/live.svelte";
  import { revision } from "../stage/run.svelte";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import ContextMenu from "../ui/ContextMenu.svelte";
  import type { Menu } from "../ui/menu";
  import { documents } from "../write/documents.svelte";
  import FileView from "../write/FileView.svelte";
  import { diagnostics } from "../write/language/server.svelte";
  import { chosen } from "./desk.svelte";
  import { append, insert, setPlaying, writing } from "./writing";

  type Inserts = Record<string, string>;

  const LINES: Inserts = { Beat: "== | ==", Line: "|", "Stage direction": "(|)", Choice: "* |" };
  const MENUS: Record<string, Inserts> = {
    Variants: {
      "In turn": "[in turn]\n    |",
      Shuffled: "[shuffled]\n    |",
      "By mood": "[by mood]\n    |",
      "Once only": "[once]\n    |",
    },
    Interruption: {
      "Let the player cut in": "== | == [cuts in]\n* ",
      "Afterwards, resume": "[if interrupted, resume]\n    |",
      "Afterwards, recap": "[if interrupted, recap]\n    |",
      "Afterwards, skip to the gist": "[if interrupted, skip to the gist]\n    |",
      "Afterwards, drop it": "[if interrupted, drop it]\n    |",
    },
  };
  const ADDITIONS: Inserts = {
    Condition: "if ",
    Effect: "",
    "Go to a beat": "go to ",
    "End the scene": "end ",
  };

  let { path }: { path: string } = $props();
  let menu = $state.raw<Menu>();
  let view = $state.raw<EditorView>();
  const helpers = [writing, EditorView.updateListener.of((it) => (view = it.view))];
  const place = live("ShowScriptPlace", () => ({}), revision);
  const found = $derived(diagnostics.get(path) ?? []);
  const problem = $derived(found.find((it) => it.severity === 1) ?? found[0]);

  function open(
    { currentTarget }: MouseEvent,
    label: string,
    items: Inserts,
    put: typeof insert,
  ): void {
    const { left, bottom } = (currentTarget as HTMLElement).getBoundingClientRect();
    const item = ([title, text]: [string, string]) => ({
      title,
      run: () => view && put(view, text),
    });
    menu = { label, x: left, y: bottom + 4, items: Object.entries(items).map(item) };
  }

  $effect(() => {
    const now = place.value;
    // The marker follows the typing by itself, while the run has an older text.
    if (now?.path === path && now.version !== documents.get(path)?.version) return;
    view?.dispatch({ effects: setPlaying.of(now?.path === path ? now.line : null) });
  });

  $effect(() => {
    if (!view || !chosen.line) return;
    const { to } = view.state.doc.line(Math.min(chosen.line, view.state.doc.lines));
    view.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: "start", yMargin: 40 }),
    });
    view.focus();
    chosen.line = undefined;
  });
</script>

<div class="toolbar" role="toolbar" aria-label="Insert">
  {#each Object.entries(LINES) as [label, text] (label)}
    <Button {label} look="quiet" onclick={() => view && insert(view, text)} />
  {/each}
  {#each Object.entries(MENUS) as [label, items] (label)}
    <Button
      {label}
      icon={ChevronDown}
      look="quiet"
      onclick={(it) => open(it, label, items, insert)}
    />
  {/each}
  <Button
    label="Add to line"
    icon={ChevronDown}
    look="quiet"
    onclick={(it) => open(it, "Add to line", ADDITIONS, append)}
  />
</div>
<FileView {path} {helpers} />
{#if problem}
  <Banner tone={problem.severity === 1 ? "danger" : "warning"}>
    <button class="link" onclick={() => (chosen.line = problem.range.start.line + 1)}>
      Line {problem.range.start.line + 1}
    </button>: {problem.message}
  </Banner>
{/if}
{#if menu}<ContextMenu {menu} onclose={() => (menu = undefined)} />{/if}

<style>
  .toolbar {
    flex-wrap: wrap;
    gap: 0 2px;
  }
</style>
