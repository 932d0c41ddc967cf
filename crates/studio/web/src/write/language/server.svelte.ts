/** The connection to the language server, and what that has found wrong. */

import { hoverTooltips, LSPClient, serverCompletion, signatureHelp } from "@codemirror/lsp-client";
import { untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type * as lsp from "vscode-languageserver-protocol";

import { connection, news, Refusal, socketAddress } from "../../shell/connection.svelte";
import { documents } from "../documents.svelte";
import { abl } from "../editor/languages";
import { listedFiles, projectId } from "../listing";
import { sanitize } from "./sanitize";
import { transportOver } from "./transport";
import { Documents, pathOf } from "./workspace";

const TIMEOUT_MS = 120_000;
const RETRY_MS = 2000;

/** By path. Those of an outdated text are never put here. */
export const diagnostics = new SvelteMap<string, lsp.Diagnostic[]>();

/** An editor keeps these while servers come and go, as their timers would outlive them. */
export const assistance = [serverCompletion({ override: true }), hoverTooltips(), signatureHelp()];

let client = $state.raw<LSPClient | null>(null);

export function languageClient(): LSPClient | null {
  return client;
}

/** Asks about the text as it is now. */
export async function ask<Result>(method: string, parameters: object): Promise<Result | null> {
  if (!client) throw new Refusal("the language server cannot be reached");
  client.sync();
  try {
    return await client.request<object, Result | null>(`textDocument/${method}`, parameters);
  } catch (error) {
    throw new Refusal((error as lsp.ResponseError).message);
  }
}

/** Keeps a server for as long as the calling component is shown. */
export function keepLanguageServer(): void {
  const project = $derived(projectId());
  let attempt = $state(0);

  /** What the server reads from the project, as opposed to being sent by this tab. */
  const outline = $derived(
    JSON.stringify([
      news("ProjectFiles")?.settings,
      listedFiles().map(({ path, version }) => [path, documents.has(path) || version]),
    ]),
  );

  $effect(() => {
    void attempt;
    if (!project || connection.status !== "open") return;
    const socket = new WebSocket(socketAddress("/lsp"));
    let retry: number | undefined;
    socket.onopen = () => (client = newClient().connect(transportOver(socket)));
    socket.onclose = () => (retry = window.setTimeout(() => attempt++, RETRY_MS));
    return () => {
      clearTimeout(retry);
      // A browser complains of a socket that is closed before it is open.
      [socket.onopen, socket.onclose] = [() => socket.close(), null];
      if (socket.readyState === WebSocket.OPEN) socket.close();
      client = null;
      diagnostics.clear();
    };
  });

  $effect(() => {
    void outline;
    client?.notification("workspace/didChangeWatchedFiles", { changes: [] });
  });

  $effect(() => {
    for (const document of documents.values()) void document.text;
    const present = client;
    let isWanted = true;
    // Until it is initialized, a client drops changes.
    void present?.initializing.then(() => isWanted && untrack(() => present.sync()));
    return () => (isWanted = false);
  });
}

function newClient(): LSPClient {
  return new LSPClient({
    timeout: TIMEOUT_MS,
    sanitizeHTML: sanitize,
    highlightLanguage: () => abl,
    workspace: (client) => new Documents(client),
    notificationHandlers: {
      "textDocument/publishDiagnostics"(sender, found: lsp.PublishDiagnosticsParams) {
        const version = sender.workspace.getFile(found.uri)?.version;
        const isOutdated = version !== undefined && version !== found.version;
        if (sender === client && !isOutdated) diagnostics.set(pathOf(found.uri), found.diagnostics);
        return true;
      },
    },
  });
}
