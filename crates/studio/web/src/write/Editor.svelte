<script lang="ts">
  import { Compartment, type Extension } from "@codemirror/state";
  import { EditorView, placeholder } from "@codemirror/view";
  import { untrack } from "svelte";

  import { offerCommands } from "../shell/commands.svelte";
  import { stageExtensions } from "../stage/editor";
  import type { Document } from "./document.svelte";
  import { openFile } from "./documents.svelte";
  import { editorCommands, pointing } from "./editor/commands";
  import { pastingPieces } from "./editor/pieces";
  import { lastPosition, notePosition } from "./editor/positions";
  import { reveal } from "./editor/reveal";
  import { editing, viewing } from "./editor/setup";
  import { exactColors, refine, underline } from "./language/marks";
  import { assistance, diagnostics, languageClient } from "./language/server.svelte";
  import { isServed, pathOf } from "./language/workspace";
  import { panels } from "./panels.svelte";
  import { tabs } from "./tabs.svelte";

  const PAUSE_MS = 250;

  interface Props {
    /** Neither it nor its path may change while it is shown. */
    document: Document;
    /** In place of what helps a programmer. */
    helpers?: Extension;
  }

  let { document: given, helpers }: Props = $props();
  const document = untrack(() => given);
  const { path } = document;
  const server = new Compartment();
  let view = $state.raw<EditorView>();
  const problems = $derived(diagnostics.get(path));

  offerCommands(() => (view ? editorCommands(document, view) : []));

  /** The links in a tooltip. */
  function followLink({ target }: MouseEvent): void {
    const link = target instanceof Element ? target.closest<HTMLElement>("[data-place]") : null;
    const [uri, line] = link?.dataset.place?.split("#L") ?? [];
    if (uri && line) openFile(uri.startsWith("file:") ? pathOf(uri) : decodeURI(uri), Number(line));
  }

  function open(parent: HTMLElement): () => void {
    const editor = new EditorView({
      parent,
      doc: document.text,
      ...lastPosition(document),
      extensions: [
        helpers ?? [stageExtensions(path), isServed(path) ? assistance : []],
        server.of([]),
        editing(document),
        viewing(path),
        pointing(document),
        document.isReadOnly ? [] : pastingPieces(document),
        placeholder("This file is empty."),
        exactColors,
      ],
    });
    editor.dom.addEventListener("click", followLink);
    view = editor;
    return () => {
      notePosition(document, editor);
      editor.destroy();
    };
  }

  $effect(() => {
    const [editor, plugin] = [view, isServed(path) ? languageClient()?.plugin(path) : undefined];
    untrack(() => editor?.dispatch({ effects: server.reconfigure(plugin ?? []) }));
  });

  $effect(() => {
    const [editor, found] = [view, problems ?? []];
    if (editor) untrack(() => underline(editor, found));
  });

  $effect(() => {
    const [editor, found] = [view, problems ?? []];
    if (!editor || helpers || !isServed(path) || !languageClient()) return;
    // The server answers every edit with diagnostics, so this also follows the text.
    const timer = setTimeout(() => refine(path, editor, found), editor.hasFocus ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const [editor, target] = [view, tabs.target];
    // A dialog gives the focus back as it closes.
    if (!editor || !target || tabs.active !== path || panels.prompt) return;
    untrack(() => {
      if (target.stretch) reveal(editor, target.stretch);
      if (target.takesFocus) editor.focus();
      tabs.target = null;
    });
  });
</script>

<div {@attach (parent) => untrack(() => open(parent))}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
