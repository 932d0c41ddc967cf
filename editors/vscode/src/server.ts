// Starts and stops `enabl lsp`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { enablPath, showFailure } from "./command";

let client: LanguageClient | undefined;
let log: vscode.LogOutputChannel | undefined;
/** Restarts wait for each other, so that two servers never run at once. */
let turn = Promise.resolve();

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // One that never started has nothing to stop.
  await old?.dispose().catch(() => undefined);
}

async function start(): Promise<void> {
  if (!vscode.workspace.isTrusted) return;
  log ??= vscode.window.createOutputChannel("ENABL", { log: true });
  // The server asks for its own file watchers.
  client = new LanguageClient(
    "enabl",
    "ENABL",
    { command: enablPath(), args: ["lsp"] },
    {
      documentSelector: ["abl", "take"].map((language) => ({ scheme: "file", language })),
      outputChannel: log,
    },
  );
  await client.start();
}

function restart(): Promise<void> {
  return (turn = turn.then(stop).then(start).catch(showFailure));
}

export function startServer(): vscode.Disposable[] {
  void restart();
  return [
    vscode.commands.registerCommand("enabl.restartServer", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("enabl.path")) void restart();
    }),
  ];
}

export async function stopServer(): Promise<void> {
  await (turn = turn.then(stop));
  log?.dispose();
}
