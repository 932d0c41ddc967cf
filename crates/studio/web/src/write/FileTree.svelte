<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import FileCode from "@lucide/svelte/icons/file-code";
  import FileText from "@lucide/svelte/icons/file-text";
  import Film from "@lucide/svelte/icons/film";
  import Settings from "@lucide/svelte/icons/settings";
  import { SvelteSet } from "svelte/reactivity";

  import Badge from "../ui/Badge.svelte";
  import type { Icon } from "../ui/icon";
  import { askForNewFile, askToRename, commandsOn, remove } from "./commands";
  import { baseName, extensionOf, listed, listedFiles } from "./listing";
  import { panels } from "./panels.svelte";
  import { problemsOf } from "./problems";
  import { tabs } from "./tabs.svelte";

  /** A folder's path ends in a slash. */
  interface Row {
    path: string;
    depth: number;
    isFolder: boolean;
  }

  const ICONS: Record<string, Icon> = { abl: FileCode, take: Film, toml: Settings };

  const closed = new SvelteSet<string>();
  let tree: HTMLElement;
  let focused = $state<string>();

  const rows = $derived(
    rowsIn(
      "",
      listedFiles().map((it) => it.path),
      0,
    ),
  );
  const entrance = $derived(
    rows.find((it) => it.path === focused) ?? rows.find((it) => it.path === tabs.active) ?? rows[0],
  );

  /** A folder's own files come before its folders, as the source matters most. */
  function rowsIn(folder: string, paths: string[], depth: number): Row[] {
    const groups = Object.groupBy(paths, (it) => it.slice(0, it.indexOf("/", folder.length) + 1));
    const files = (groups[""] ?? []).map((path) => ({ path, depth, isFolder: false }));
    const folders = Object.entries(groups).filter(([path]) => path !== "");
    return files.concat(
      folders.flatMap(([path, inside = []]) => [
        { path, depth, isFolder: true },
        ...(closed.has(path) ? [] : rowsIn(path, inside, depth + 1)),
      ]),
    );
  }

  function folderOf(path: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1);
  }

  function choose({ path, isFolder }: Row): void {
    if (!isFolder) tabs.show(path);
    else if (!closed.delete(path)) closed.add(path);
  }

  function onkeydown(event: KeyboardEvent, row: Row, index: number): void {
    const { path, isFolder } = row;
    const focus = (at: number) => tree.querySelectorAll("button")[at]?.focus();
    const parent = rows.findIndex((it) => it.path === folderOf(path.slice(0, -1)));
    const action = {
      ArrowDown: () => focus(index + 1),
      ArrowUp: () => focus(index - 1),
      Home: () => focus(0),
      End: () => focus(rows.length - 1),
      ArrowRight: () => isFolder && (closed.delete(path) || focus(index + 1)),
      ArrowLeft: () => (isFolder && !closed.has(path) ? closed.add(path) : focus(parent)),
      F2: () => isFolder || askToRename(path),
      Delete: () => isFolder || remove(path),
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    void action();
  }

  function showMenu(event: MouseEvent, { path, isFolder }: Row): void {
    event.preventDefault();
    const create = { title: "New file", run: () => askForNewFile(folderOf(path)) };
    const items = [create, ...(isFolder ? [] : commandsOn(path))];
    panels.menu = { label: path, x: event.clientX, y: event.clientY, items };
  }
</script>

<div role="tree" aria-label="Files" bind:this={tree}>
  {#each rows as row, index (row.path)}
    {const { path, depth, isFolder } = $derived(row)}
    {const Chevron = $derived(closed.has(path) ? ChevronRight : ChevronDown)}
    {const Glyph = $derived(isFolder ? Chevron : (ICONS[extensionOf(path)] ?? FileText))}
    {const problems = $derived(problemsOf(path))}
    <button
      role="treeitem"
      title={path}
      aria-level={depth + 1}
      aria-selected={path === tabs.active}
      aria-expanded={isFolder ? !closed.has(path) : undefined}
      tabindex={row === entrance ? 0 : -1}
      style:padding-left="{8 + depth * 14}px"
      onclick={() => choose(row)}
      onfocus={() => (focused = path)}
      onkeydown={(event) => onkeydown(event, row, index)}
      oncontextmenu={(event) => showMenu(event, row)}
    >
      <Glyph size={14} color="var(--muted)" />
      <span class="clipped spacer">{baseName(isFolder ? path.slice(0, -1) : path)}</span>
      {#if listed(path)?.rivals.length}
        <Badge text="conflict" tone="warning" />
      {:else if problems.length > 0}
        {const tone = $derived(problems.some((it) => it.isError) ? "danger" : "warning")}
        <Badge text={String(problems.length)} {tone} title="Problems" />
      {/if}
    </button>
  {/each}
</div>

<style>
  div {
    flex: 1;
    padding: 6px;
    overflow: auto;
  }

  button {
    display: flex;
    align-items: center;
    gap: 7px;
    width: 100%;
    height: 26px;
    padding-right: 4px;
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--hover);
  }

  button[aria-selected="true"] {
    background: var(--accent-tint);
  }
</style>
