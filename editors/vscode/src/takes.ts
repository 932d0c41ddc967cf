// The commands and code lenses that run, test and debug a take.

import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { enablPath, showFailure } from "./command";
import { takeArguments, targetOfTake } from "./runs";

async function runInTerminal(action: "run" | "test", take: vscode.Uri): Promise<void> {
  const args = takeArguments(action, take.fsPath);
  // VS Code fills in ${…} in a task's arguments, and has no way to escape that.
  if (args.some((it) => /\$\{.*\}/.test(it))) {
    throw new Error('VS Code cannot run a file that has "${…}" in its path.');
  }
  // A process, not a shell, so no character of a path is special.
  const execution = new vscode.ProcessExecution(enablPath(), args, { cwd: dirname(take.fsPath) });
  const scope = vscode.workspace.getWorkspaceFolder(take) ?? vscode.TaskScope.Workspace;
  const name = `${action} ${basename(take.fsPath)}`;
  const task = new vscode.Task({ type: "process", name }, scope, name, "enabl", execution, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

async function debug(take: vscode.Uri): Promise<void> {
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(take), {
    type: "enabl",
    request: "launch",
    name: basename(take.fsPath),
    ...targetOfTake(take.fsPath),
  });
}

const ACTIONS: [command: string, title: string, act: (take: vscode.Uri) => Promise<void>][] = [
  ["enabl.runTake", "Run this take", (take) => runInTerminal("run", take)],
  ["enabl.testTake", "Test this take", (take) => runInTerminal("test", take)],
  ["enabl.debugTake", "Debug this take", debug],
];

/** The take that a menu or a lens has named, or else the open one, with all files saved. */
async function chosenTake(given: unknown): Promise<vscode.Uri> {
  const take = given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri;
  if (take?.scheme !== "file" || !/\.take$/i.test(take.path)) {
    throw new Error("Open a saved .take file first.");
  }
  await vscode.workspace.saveAll(false);
  return take;
}

export function registerTakes(): vscode.Disposable[] {
  const lenses: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: vscode.workspace.onDidGrantWorkspaceTrust,
    provideCodeLenses: ({ uri }) =>
      (vscode.workspace.isTrusted ? ACTIONS : []).map(
        ([command, title]) =>
          new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { command, title, arguments: [uri] }),
      ),
  };
  return [
    vscode.languages.registerCodeLensProvider({ scheme: "file", language: "take" }, lenses),
    ...ACTIONS.map(([command, , act]) =>
      vscode.commands.registerCommand(command, (given: unknown) =>
        chosenTake(given).then(act).catch(showFailure),
      ),
    ),
  ];
}
