// The enabl command as the settings name it, and how a failure to use it is shown.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { locate } from "./locate";

/** Every process starts from this path, so this is where trust is checked. */
export function enablPath(): string {
  if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace to run ENABL in it.");
  return locate(vscode.workspace.getConfiguration("enabl").get("path", ""), {
    workspace: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
    home: homedir(),
    searchPath: process.env.PATH ?? "",
  });
}

/** Shows an error, with a way to the setting if it mentions that. */
export function showFailure(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  const buttons = message.includes("enabl.path") ? ["Open Settings"] : [];
  void vscode.window.showErrorMessage(message, ...buttons).then((pressed) => {
    if (pressed) void vscode.commands.executeCommand("workbench.action.openSettings", "enabl.path");
  });
}
