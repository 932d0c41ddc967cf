// Connects VS Code's debugger to `enabl dap`.

import * as vscode from "vscode";
import { enablPath } from "./command";
import { evaluatable } from "./hover";
import { targetOf } from "./runs";

const configurations: vscode.DebugConfigurationProvider = {
  resolveDebugConfiguration(folder, given) {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const file = uri?.scheme === "file" ? uri.fsPath : undefined;
    const cwd = folder?.uri.fsPath;
    // Without a launch.json, the configuration is empty.
    const target = given.program || given.take ? {} : targetOf(file, cwd);
    const name = given.name || "ENABL";
    return { cwd, ...given, ...target, type: "enabl", request: given.request || "launch", name };
  },
};

const hovers: vscode.EvaluatableExpressionProvider = {
  provideEvaluatableExpression(document, { line, character }) {
    const columns = evaluatable(document.lineAt(line).text, character);
    const range = columns && new vscode.Range(line, columns[0], line, columns[1]);
    return range && new vscode.EvaluatableExpression(range);
  },
};

export function registerDebugger(): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugConfigurationProvider("enabl", configurations),
    vscode.debug.registerDebugAdapterDescriptorFactory("enabl", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(enablPath(), ["dap"]),
    }),
    vscode.languages.registerEvaluatableExpressionProvider("abl", hovers),
  ];
}
