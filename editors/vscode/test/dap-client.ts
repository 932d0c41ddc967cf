import { spawn } from "node:child_process";
import { once } from "node:events";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { onTestFinished } from "vitest";
import { binary } from "./binary";

/** The test-support client on `enabl dap`, with shorthands. It lasts for one test. */
export class Client extends DebugClient {
  readonly adapter = spawn(binary, ["dap"], { stdio: ["pipe", "pipe", "inherit"] });
  readonly exit = once(this.adapter, "exit");
  readonly output: Dap.OutputEvent["body"][] = [];
  threadId = 0;

  constructor() {
    super(binary, "dap", "enabl");
    this.defaultTimeout = 50_000;
    this.connect(this.adapter.stdout, this.adapter.stdin);
    this.on("output", (event: Dap.OutputEvent) => this.output.push(event.body));
    onTestFinished(() => void this.adapter.kill());
  }

  /** Goes as far as an editor does before it sends breakpoints. */
  async open(launch: object, dialect: object = {}): Promise<void> {
    await this.initializeRequest({ adapterID: "enabl", pathFormat: "path", ...dialect });
    await Promise.all([this.waitForEvent("initialized"), this.launchRequest(launch)]);
  }

  async breakAt(source: string | Dap.Source, ...breakpoints: Dap.SourceBreakpoint[]) {
    source = typeof source === "string" ? { path: source } : source;
    return (await this.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  /** Sends a request, and waits for the stop that follows. */
  async until(command: string, args: object = {}): Promise<Dap.StoppedEvent["body"]> {
    const [event] = await Promise.all([
      this.waitForEvent("stopped"),
      this.send(command, { threadId: this.threadId, ...args }),
    ]);
    const { body } = event as Dap.StoppedEvent;
    this.threadId = body.threadId ?? 0;
    return body;
  }

  /** Sends a request, and returns the exit code of the run. */
  async finish(command: string): Promise<number> {
    const [exited] = await Promise.all([
      this.waitForEvent("exited"),
      this.waitForEvent("terminated"),
      this.send(command, { threadId: this.threadId }),
    ]);
    return (exited as Dap.ExitedEvent).body.exitCode;
  }

  async stack(threadId = this.threadId): Promise<Dap.StackFrame[]> {
    return (await this.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async top(): Promise<Dap.StackFrame> {
    return (await this.stack())[0]!;
  }

  async ask(expression: string, context = "repl") {
    const frameId = (await this.top()).id;
    return (await this.evaluateRequest({ expression, context, frameId })).body;
  }

  async scope(name: string): Promise<Dap.Scope> {
    const { body } = await this.scopesRequest({ frameId: (await this.top()).id });
    return body.scopes.find((it) => it.name === name)!;
  }

  async inside({ variablesReference }: { variablesReference: number }, page: object = {}) {
    return (await this.variablesRequest({ variablesReference, ...page })).body.variables;
  }

  said(category: string): string {
    return this.output.map((it) => (it.category === category ? it.output : "")).join("");
  }
}
