/** The commands on the text at the cursor, for the palette and the context menu. */

import { toggleComment } from "@codemirror/commands";
import { gotoLine, openSearchPanel } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import type { PieceKind } from "../../protocol";
import { Refusal } from "../../shell/connection.svelte";
import { reporting } from "../../shell/toasts.svelte";
import type { Document } from "../document.svelte";
import {
  findReferences,
  fixesIn,
  formatFile,
  goToDefinition,
  renameSymbol,
} from "../language/actions";
import { isServed } from "../language/workspace";
import { extensionOf } from "../listing";
import type { MenuItem } from "../../ui/menu";
import { panels } from "../panels.svelte";
import { copyPiece, pastePiece, PIECE_KINDS, piecesAtCursor } from "./pieces";

function item(title: string, keys: string | undefined, work: () => Promise<void>): MenuItem {
  return { title, keys, run: () => reporting(work()) };
}

function onNames({ path, isReadOnly }: Document, view: EditorView): MenuItem[] {
  if (!isServed(path)) return [];
  const reading = [
    item("Go to definition", "F12", () => goToDefinition(path, view)),
    item("Find references", "Shift+F12", () => findReferences(path, view)),
  ];
  const writing = [
    item("Rename everywhere", "F2", () => renameSymbol(path, view)),
    item("Quick fix", "Mod+.", () => offerFixes(path, view)),
    item("Format the file", "Alt+Shift+f", () => formatFile(path)),
  ];
  return isReadOnly ? reading : [...reading, ...writing];
}

function onPieces(document: Document, view: EditorView, kinds: PieceKind[]): MenuItem[] {
  if (extensionOf(document.path) !== "abl") return [];
  const copy = kinds.map((kind) =>
    item(`Copy this ${kind}`, undefined, () => copyPiece(view, kind)),
  );
  const paste = item("Paste a behavior, condition or prop", undefined, () => pastePiece(document));
  return document.isReadOnly ? copy : [...copy, paste];
}

export function editorCommands(document: Document, view: EditorView): MenuItem[] {
  return [
    ...onNames(document, view),
    ...onPieces(document, view, PIECE_KINDS),
    { title: "Find in this file", keys: "Mod+f", run: () => openSearchPanel(view) },
    { title: "Go to line", run: () => gotoLine(view) },
    { title: "Comment or uncomment", run: () => toggleComment(view) },
  ];
}

async function offerFixes(path: string, view: EditorView): Promise<void> {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes = await fixesIn(path, view.state.doc, line.from, line.to);
  if (fixes.length === 0) throw new Refusal("this line has no problem with a quick fix");
  const { left = 0, bottom = 0 } = view.coordsAtPos(view.state.selection.main.head) ?? {};
  const items = fixes.map((fix) => item(fix.title, undefined, fix.apply));
  panels.menu = { label: "Quick fixes", x: left, y: bottom + 4, items };
}

/** With Shift, the browser's own menu comes instead. */
export function pointing(document: Document): Extension {
  function moveCursor({ clientX: x, clientY: y }: MouseEvent, view: EditorView): void {
    const [anchor, { from, to }] = [view.posAtCoords({ x, y }, false), view.state.selection.main];
    if (anchor < from || anchor > to) view.dispatch({ selection: { anchor } });
  }

  async function showMenu({ clientX: x, clientY: y }: MouseEvent, view: EditorView): Promise<void> {
    const kinds = (await piecesAtCursor(view).catch(() => [])).map((it) => it.kind);
    const pieces = onPieces(
      document,
      view,
      PIECE_KINDS.filter((it) => kinds.includes(it)),
    );
    const apart = pieces.map((it, index) => ({ ...it, isApart: index === 0 }));
    panels.menu = { label: "Editor", x, y, items: [...onNames(document, view), ...apart] };
  }

  return EditorView.domEventHandlers({
    contextmenu(event, view) {
      if (event.shiftKey || !isServed(document.path)) return false;
      if (event.button === 2) moveCursor(event, view);
      void showMenu(event, view);
      return true;
    },
    mousedown(event, view) {
      const isJump = event.button === 0 && (event.ctrlKey || event.metaKey);
      if (!isJump || !isServed(document.path)) return false;
      moveCursor(event, view);
      void reporting(goToDefinition(document.path, view));
      return true;
    },
  });
}
