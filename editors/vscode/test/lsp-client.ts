import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import * as lsp from "vscode-languageserver-protocol/node";
import { binary } from "./binary";

const lineEnd = /\r\n|\r|\n/g;

/** JavaScript's strings count UTF-16 units, as the protocol does. */
export function positionAt(text: string, offset: number): lsp.Position {
  const lines = text.slice(0, offset).split(lineEnd);
  return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
}

function offsetAt(text: string, { line, character }: lsp.Position): number {
  const starts = [0, ...[...text.matchAll(lineEnd)].map((it) => it.index + it[0].length)];
  return (starts[line] ?? text.length) + character;
}

export function slice(text: string, range: lsp.Range): string {
  return text.slice(offsetAt(text, range.start), offsetAt(text, range.end));
}

export function applyEdits(text: string, edits: lsp.TextEdit[]): string {
  const placed = edits.map((it) => ({
    start: offsetAt(text, it.range.start),
    end: offsetAt(text, it.range.end),
    text: it.newText,
  }));
  placed.sort((a, b) => b.start - a.start);
  return placed.reduce((text, it) => text.slice(0, it.start) + it.text + text.slice(it.end), text);
}

/** An editor on a scratch folder, which talks to the real `enabl lsp` through Microsoft's client. */
export async function editor(files: Record<string, string>, initializationOptions?: object) {
  const scratch = mkdtempSync(join(tmpdir(), "enabl-"));
  const folder = join(scratch, "my café");
  const uri = (name: string) =>
    name.includes(":") ? name : pathToFileURL(join(folder, name)).toString();
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  Object.entries(files).forEach(([name, text]) => {
    write(name, text);
  });

  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, "cache") };
  const server = spawn(binary, ["lsp"], { env });
  const exited = once(server, "exit").then(([code]) => code as number);
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
    rmSync(scratch, { recursive: true, force: true });
  });

  const published = new Map<string, lsp.PublishDiagnosticsParams>();
  const registrations: lsp.Registration[] = [];
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, (it) => {
    published.set(fileOf(it.uri), it);
  });
  connection.onRequest(lsp.RegistrationRequest.type, (it) => {
    registrations.push(...it.registrations);
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, {
    processId: process.pid,
    rootUri: null,
    initializationOptions,
    capabilities: {
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
      textDocument: { completion: { completionItem: { snippetSupport: true } } },
    },
  });
  await connection.sendNotification(lsp.InitializedNotification.type, {});

  const buffers = new Map<string, { text: string; version: number }>();
  const textAt = (uri: string) =>
    buffers.get(fileOf(uri))?.text ?? readFileSync(fileURLToPath(uri), "utf8");
  const text = (name: string) => textAt(uri(name));

  return {
    connection,
    capabilities,
    registrations,
    server,
    exited,
    uri,
    text,
    write,

    async open(name: string, content = text(name)) {
      buffers.set(fileOf(uri(name)), { text: content, version: 1 });
      const textDocument = { uri: uri(name), languageId: "abl", version: 1, text: content };
      await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
    },

    async close(name: string) {
      buffers.delete(fileOf(uri(name)));
      const textDocument = { uri: uri(name) };
      await connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, {
        textDocument,
      });
    },

    /** Replaces the first `old`, by an incremental change. */
    async type(name: string, old: string, typed: string) {
      const before = text(name);
      const start = before.indexOf(old);
      const range = {
        start: positionAt(before, start),
        end: positionAt(before, start + old.length),
      };
      const version = (buffers.get(fileOf(uri(name)))?.version ?? 0) + 1;
      buffers.set(fileOf(uri(name)), {
        text: applyEdits(before, [{ range, newText: typed }]),
        version,
      });
      await connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
        textDocument: { uri: uri(name), version },
        contentChanges: [{ range, text: typed }],
      });
    },

    /** The place of the `|` in `marked`, which is otherwise a piece of the file. */
    at(name: string, marked: string): lsp.TextDocumentPositionParams {
      const start = text(name).indexOf(marked.replace("|", ""));
      if (start < 0) throw new Error(`${name} has no ${marked}`);
      const position = positionAt(text(name), start + marked.indexOf("|"));
      return { textDocument: { uri: uri(name) }, position };
    },

    /** Each diagnostic's code and text, or nothing while those of an open file are out of date. */
    diagnostics(name: string): string[] | undefined {
      const latest = published.get(fileOf(uri(name)));
      if (latest?.version !== buffers.get(fileOf(uri(name)))?.version) return undefined;
      return latest?.diagnostics.map((it) => `${String(it.code)} ${slice(text(name), it.range)}`);
    },

    messages: (name: string) =>
      published.get(fileOf(uri(name)))?.diagnostics.map((it) => it.message),

    /** A location's file name and text. */
    show: ({ uri, range }: lsp.Location) =>
      `${uri.split("/").at(-1) ?? ""} ${slice(textAt(uri), range)}`,

    /** The files as an edit would leave them, by their names. */
    apply(edit: lsp.WorkspaceEdit | null | undefined) {
      const changes = Object.entries(edit?.changes ?? {});
      return Object.fromEntries(
        changes.map(([uri, edits]) => [
          uri.split("/").at(-1) ?? "",
          applyEdits(textAt(uri), edits),
        ]),
      );
    },
  };
}

/** Two URIs of one file may be escaped differently. */
function fileOf(uri: string): string {
  return decodeURIComponent(uri);
}
