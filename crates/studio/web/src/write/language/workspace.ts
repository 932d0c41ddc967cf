/** Shows the language server this tab's documents. A file's URI is its path. */

import { LSPPlugin, Workspace, type WorkspaceFile } from "@codemirror/lsp-client";
import { ChangeSet } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";

import { documents } from "../documents.svelte";
import { extensionOf } from "../listing";
import type { Stretch } from "../tabs.svelte";

export function isServed(path: string): boolean {
  return ["abl", "take"].includes(extensionOf(path));
}

/** Only a dependency's file has a real URI. */
export function pathOf(uri: string): string {
  if (!uri.startsWith("file://")) return uri;
  const path = decodeURIComponent(uri.slice("file://".length));
  return /^\/[A-Za-z]:/.test(path) ? path.slice(1).replaceAll("/", "\\") : path;
}

export function fromRange({ start, end }: lsp.Range): Stretch {
  const [line, end_line] = [start.line + 1, end.line + 1];
  return { line, column: start.character, end_line, end_column: end.character };
}

export class Documents extends Workspace {
  files: WorkspaceFile[] = [];
  #version = 0;

  syncFiles(): ReturnType<Workspace["syncFiles"]> {
    for (const { uri } of this.files.filter((it) => !documents.has(it.uri))) {
      this.files = this.files.filter((it) => it.uri !== uri);
      this.client.didClose(uri);
    }
    const updates = [];
    for (const [uri, { view, text, isReadOnly }] of documents) {
      if (isReadOnly || !isServed(uri)) continue;
      // While an editor is updating, it is ahead of its document.
      const [file, doc] = [this.getFile(uri), view?.state.doc ?? text];
      if (view) LSPPlugin.get(view)?.clear();
      if (!file) {
        const getView = () => documents.get(uri)?.view ?? null;
        const opened = {
          uri,
          doc,
          getView,
          languageId: extensionOf(uri),
          version: ++this.#version,
        };
        this.files.push(opened);
        this.client.didOpen(opened);
      } else if (!file.doc.eq(doc)) {
        const { length } = file.doc;
        const changes = ChangeSet.of({ from: 0, to: length, insert: doc }, length);
        updates.push({ file, prevDoc: file.doc, changes });
        [file.doc, file.version] = [doc, ++this.#version];
      }
    }
    return updates;
  }

  // A document is open whether or not it has an editor.
  openFile(): void {}
  closeFile(): void {}
}
