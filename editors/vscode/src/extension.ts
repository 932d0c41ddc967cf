import type { ExtensionContext } from "vscode";
import { registerDebugger } from "./debugging";
import { startServer, stopServer } from "./server";
import { registerTakes } from "./takes";

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(...registerDebugger(), ...registerTakes(), ...startServer());
}

export const deactivate = stopServer;
