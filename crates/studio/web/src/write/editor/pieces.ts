/** Copying and pasting whole behaviors, conditions and props. */

import { EditorView } from "@codemirror/view";

import type { PieceKind, SourcePiece } from "../../protocol";
import { call, Refusal } from "../../shell/connection.svelte";
import { reporting, toast } from "../../shell/toasts.svelte";
import { readPiece, wasCopiedAsPiece, writePiece } from "../clipboard";
import type { Document } from "../document.svelte";
import { openFile, transform } from "../documents.svelte";

export const PIECE_KINDS: PieceKind[] = ["behavior", "condition", "prop"];

export function piecesAtCursor({ state }: EditorView): Promise<SourcePiece[]> {
  return call("PiecesAt", { text: String(state.doc), cursor: state.selection.main.head });
}

export async function copyPiece(view: EditorView, kind: PieceKind): Promise<void> {
  const piece = (await piecesAtCursor(view)).find((it) => it.kind === kind);
  if (!piece) throw new Refusal(`the cursor is in no ${kind}`);
  await writePiece(piece.text);
  toast(`copied the ${kind}`);
}

export async function pastePiece(document: Document, given?: string): Promise<void> {
  const piece = given ?? (await readPiece());
  let line: number | undefined;
  async function paste(text: string): Promise<string> {
    const cursor = document.view?.state.selection.main.head ?? text.length;
    const pasted = await call("PastePiece", { text, cursor, piece });
    line = pasted.line;
    return pasted.text;
  }
  await transform(document.path, paste, `pasting in ${document.path}`);
  openFile(document.path, line);
}

/** An ordinary paste of what was copied as a piece finds its place too. */
export function pastingPieces(document: Document) {
  return EditorView.domEventHandlers({
    paste({ clipboardData }, { state }) {
      const text = clipboardData?.getData("text/plain").replaceAll("\r", "");
      if (!text || !wasCopiedAsPiece(text) || !state.selection.main.empty) return false;
      void reporting(pastePiece(document, text));
      return true;
    },
  });
}
