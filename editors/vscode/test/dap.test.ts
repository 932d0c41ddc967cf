import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { describe, expect, test, vi } from "vitest";
import { binary, repository } from "./binary";
import { Client } from "./dap-client";
import { scratch } from "./scratch";

// The manual's sample, so that the manual stays true.
const manual = readFileSync(join(repository, "docs/debugger.md"), "utf8");
const INN = /```abl\n([^]*?)```/.exec(manual)![1]!;

function lineOf(part: string, text = INN): number {
  expect(text).toContain(part);
  return text.slice(0, text.indexOf(part)).split("\n").length;
}

async function launch(text: string, options: object = {}, take?: string) {
  const at = scratch({ "inn.abl": text, "run.take": take ?? "" });
  const client = new Client();
  await client.open({ cwd: at(), program: "inn.abl", take: take && "run.take", ...options });
  return { client, path: at("inn.abl"), at };
}

/** The inn with a guest, stopped at the first line that has this in it. */
async function stopAt(part: string) {
  const run = await launch(INN, {}, "at 2 cue arrive(3)");
  await run.client.breakAt(run.path, { line: lineOf(part) });
  await run.client.until("configurationDone");
  await run.client.breakAt(run.path);
  return run;
}

const pairs = (variables: Dap.Variable[]) => variables.map((it) => `${it.name} = ${it.value}`);

describe("launching", () => {
  test("a take finds its project, and a recording replays without a difference", async () => {
    const project = join(repository, "examples/lost-interpreter");
    const client = new Client();
    await client.open({ take: join(project, "takes/success.take"), transcript: true });
    await client.setExceptionBreakpointsRequest({ filters: ["errors"] });
    expect(await client.finish("configurationDone")).toBe(0);
    expect(client.said("console")).toMatch(/began say[^]*The run reached the ending success/);

    // A recording holds hashes of the state, so stepping about must have changed nothing.
    const take = scratch({})("recorded.take");
    const script = join(project, "takes/success.take");
    execFileSync(binary, ["run", project, "--take", script, "--record", take], { stdio: "pipe" });
    const again = new Client();
    await again.open({ program: project, take, stopOnEntry: true });
    expect((await again.until("configurationDone")).reason).toBe("entry");
    for (const command of ["stepIn", "next", "stepIn", "stepBack", "stepOut"]) {
      await again.until(command);
      await again.ask("Math.max(1, 2)");
    }
    expect(await again.finish("continue")).toBe(0);
    expect(again.said("stdout")).toBe(client.said("stdout"));
  });

  test("scene, seed, tweaks and last tick are as for `enabl run`", async () => {
    const text = `behaving_entity Die { tweak int sides = 6; initial_tree { with (persistent) {
        mental_act { System.out.println(self + " " + (int) (Math.random() * sides)); } wait 1 tick; } } }
      scene one { cast Ann = Die(); } scene two { cast Bob = Die(); }`;
    const options = { scene: "two", seed: 7, tweaks: { "Bob.sides": 1000 }, ticks: 3 };
    const { client, path } = await launch(text, options);
    await client.finish("configurationDone");
    const flags = "--scene two --seed 7 --set Bob.sides=1000 --ticks 3".split(" ");
    const plain = execFileSync(binary, ["run", path, ...flags], { stdio: "pipe" }).toString();
    expect(client.said("stdout")).toBe(plain);
    expect(plain).toMatch(/^(Bob \d+\n){4}$/);
  });

  test("mistakes fail the launch, which can be tried again", async () => {
    const broken = INN.replace("subgoal draw", "subgoal drow");
    const at = scratch({ "bad.abl": broken, "inn.abl": INN, "bad.take": "at 1 cue leave()" });
    const client = new Client();
    await client.initializeRequest();
    const program = at("inn.abl");
    for (const [launch, message] of [
      [{ program: at("bad.abl") }, `does not compile.*drow.*bad.abl:${lineOf("subgoal draw")}`],
      [{ program, take: at("bad.take") }, "take has mistakes.*leave"],
      [{ program: at("none.abl") }, "none.abl"],
      [{ take: at("bad.take") }, "in no project"],
      [{}, "`program` must name"],
      [{ program, scene: "moon" }, "moon"],
      [{ program, seed: -1 }, "`seed`"],
      [{ program, tweaks: { "Keeper.mood": 1 } }, "mood"],
    ] as const) {
      await expect(client.send("launch", launch)).rejects.toThrow(new RegExp(message));
    }
    expect(client.said("stderr")).toContain("did you mean `draw`?");
    await client.send("launch", { program });
  });

  test("without debugging, nothing stops", async () => {
    const options = { noDebug: true, stopOnEntry: true };
    const { client, path } = await launch(INN, options, "at 2 cue arrive(2)");
    await client.breakAt(path, { line: lineOf("act pour(pint)") });
    expect(await client.finish("configurationDone")).toBe(0);
    expect(client.said("stdout")).toBe("Keeper pours pint 1.\nKeeper pours pint 2.\nEnjoy, Ann.\n");
  });

  test("a take that goes wrong says so, and exits with 1", async () => {
    const { client } = await launch(INN, { noDebug: true }, "at 2 Keeper remove Guest()");
    expect(await client.finish("configurationDone")).toBe(1);
    expect(client.said("stderr")).toContain("no fact matches");
  });

  test("a restart reads the files again and keeps the breakpoints", async () => {
    const { client, path } = await stopAt("act pour(pint)");
    const [breakpoint] = await client.breakAt(path, { line: lineOf("act pour(pint)") });
    writeFileSync(path, "broken");
    await expect(client.send("restart")).rejects.toThrow("does not compile");
    expect((await client.ask("pint")).result).toBe("1");
    writeFileSync(path, INN.replace("poured + 1", "poured + 10"));
    expect((await client.until("restart")).hitBreakpointIds).toEqual([breakpoint!.id]);
    expect((await client.ask("pint")).result).toBe("10");
  });
});

describe("breakpoints", () => {
  test("move to a step, or say why they cannot stop", async () => {
    const { client, path, at } = await launch(INN);
    const line = lineOf("act pour(pint)");
    const set = await client.breakAt(
      path,
      { line: lineOf("int pint = ") },
      { line: lineOf("wme Guest") },
      { line: 9999 },
      { line: 0 },
      { line, condition: "pnt > 1" },
      { line, hitCondition: "often" },
      { line, logMessage: "{pint" },
    );
    expect(set[0]).toMatchObject({ verified: true, line });
    expect(set.slice(1).every((it) => !it.verified && it.message)).toBe(true);
    expect(set[4]!.message).toContain("did you mean `pint`?");
    const [foreign] = await client.breakAt(at("other.abl"), { line: 1 });
    expect(foreign!.message).toContain("not part of the program");
  });

  test("have conditions, hit counts and messages", async () => {
    const { client, path } = await launch(INN, {}, "at 2 cue arrive(3)");
    const [pour, count] = [lineOf("act pour(pint)"), lineOf("poured = pint")];
    const set = await client.breakAt(
      path,
      { line: pour, condition: "(Guest thirst == pint)" },
      { line: count, hitCondition: "2" },
      { line: count, logMessage: "{pint} of {pints}" },
    );
    expect((await client.until("configurationDone")).hitBreakpointIds).toEqual([set[1]!.id]);
    expect((await client.ask("pint")).result).toBe("2");
    expect((await client.until("continue")).hitBreakpointIds).toEqual([set[0]!.id]);
    expect((await client.ask("pint")).result).toBe("3");
    expect(client.said("console")).toBe("1 of 3\n2 of 3\n");
  });

  test("may be set before the launch", async () => {
    const path = scratch({ "inn.abl": INN })("inn.abl");
    const client = new Client();
    await client.initializeRequest();
    const [early] = await client.breakAt(path, { line: lineOf("success_test") });
    expect(early!.verified).toBe(false);
    await client.configurationDoneRequest();
    const changed = client.waitForEvent("breakpoint");
    expect((await client.until("launch", { program: path })).reason).toBe("breakpoint");
    expect((await changed).body).toMatchObject({ breakpoint: { id: early!.id, verified: true } });
  });

  test("stop in a built-in module, by reference or by a copy on disk", async () => {
    const library = join(repository, "library/gaze.abl");
    const text = readFileSync(library, "utf8");
    const everyLine = text.split("\n").map((_, at) => ({ line: at + 1 }));
    const take = join(repository, "examples/lost-interpreter/takes/success.take");
    const client = new Client();
    await client.open({ take });
    await client.breakAt("std/gaze.abl", ...everyLine);
    await client.until("configurationDone");
    const { source, line } = await client.top();
    expect(source).toMatchObject({ name: "gaze.abl", origin: "built-in module" });
    const served = await client.sourceRequest({ sourceReference: source!.sourceReference! });
    expect(served.body.content).toBe(text);

    await client.breakAt("std/gaze.abl");
    await client.breakAt(source!, { line });
    await client.until("restart");
    expect(await client.top()).toMatchObject({ source, line });

    const copy = scratch({})("gaze.abl");
    copyFileSync(library, copy);
    await client.breakAt(source!);
    await client.breakAt(copy, { line });
    await client.until("restart");
    expect(await client.top()).toMatchObject({ source: { path: copy }, line });
  });

  test("errors, alerts and the end stop if their filters are on", async () => {
    const text = `behaving_entity Ann {
      register act ask();
      sequential behavior share(int guests) { mental_act { int each = 6 / guests; } }
      sequential behavior hang() { act ask(); wait until { (CompletedActWME) }; }
      initial_tree { subgoal share(0); subgoal hang(); }
    }
    scene one { cast Bea = Ann(); setup { int[] none = { }; none[0] = 1; } }`;
    const { client } = await launch(text);
    await client.setExceptionBreakpointsRequest({ filters: ["errors", "alerts", "end"] });
    expect((await client.until("configurationDone")).text).toContain("OutOfBounds");
    expect(await client.top()).toMatchObject({ name: "the scene", line: 7 });
    expect((await client.until("continue")).reason).toBe("exception");
    expect(await client.top()).toMatchObject({ name: "share(0)", line: 3, column: 71 });
    const { threadId } = client;
    expect((await client.exceptionInfoRequest({ threadId })).body.description).toMatch("by zero");
    await client.until("continue");
    expect((await client.exceptionInfoRequest({ threadId })).body.exceptionId).toBe("hang");
    expect((await client.until("continue")).description).toMatch("At the end of the run");
    await client.setExceptionBreakpointsRequest({ filters: [] });
    await client.until("reverseContinue");
    await client.finish("continue");
    expect(client.output.find((it) => it.output.includes("by zero"))).toMatchObject({ line: 3 });
  });
});

describe("moving", () => {
  test("in, over, out and back", async () => {
    const { client, path } = await stopAt("subgoal draw");
    for (const [command, part] of [
      ["stepIn", "repeat pints"],
      ["next", "act pour(pint)"],
      ["next", "poured = pint"],
      ["stepBack", "act pour(pint)"],
      ["stepOut", "mental_act {\n"],
    ] as const) {
      expect((await client.until(command)).reason).toBe("step");
      expect((await client.top()).line, command).toBe(lineOf(part));
    }
    await client.breakAt(path, { line: lineOf("poured = pint") });
    for (const poured of ["2", "1", "0"]) {
      await client.until("reverseContinue");
      expect((await client.ask("poured")).result).toBe(poured);
    }
    expect((await client.until("reverseContinue")).reason).toBe("entry");
  });

  test.each(["act bark();", "mental_act { barks++; }"])(
    "pause ends `%s` for ever",
    async (step) => {
      const { client } = await launch(`behaving_entity Dog { int barks; register act bark();
      initial_tree { with (persistent) ${step} } }`);
      await client.configurationDoneRequest();
      const threadId = (await client.threadsRequest()).body.threads[0]!.id;
      await expect(client.stack(threadId)).rejects.toThrow("paused first");
      expect((await client.until("pause", { threadId })).reason).toBe("pause");
      expect((await client.top()).name).toBe("initial_tree");
      await client.continueRequest({ threadId });
      await client.disconnectRequest();
      expect(await client.exit).toEqual([0, null]);
    },
  );

  test("a scene that waits takes cues from the prompt", async () => {
    const { client } = await launch(INN);
    expect((await client.until("configurationDone")).description).toBe("Waiting for a cue, tick 1");
    expect(client.said("console")).toContain("cue arrive(2)  Order 2");
    expect((await client.ask("cue")).result).toContain("cue arrive(3)");
    await expect(client.ask("cue arrive(7)")).rejects.toThrow("not on offer");
    await expect(client.ask("cue arrive(1)", "watch")).rejects.toThrow();
    await client.until("evaluate", { expression: "cue arrive(1)", context: "repl" });
    expect(client.said("stdout")).toBe("Keeper pours pint 1.\nEnjoy, Ann.\n");
    await client.finish("continue");
    await expect(client.send("continue")).rejects.toThrow("over");
  });
});

describe("looking", () => {
  test("characters are threads, and behaviors frames", async () => {
    const text = `${INN}\nscene two { cast Ada = Keeper(); cast Bo = Keeper(); }`;
    const both = text.replace("Keeper.add", "Bo.add");
    const { client, path } = await launch(both, {}, "at 2 cue arrive(3)");
    await client.breakAt(path, { line: lineOf("act pour(pint)") });
    await client.until("configurationDone");
    const { threads } = (await client.threadsRequest()).body;
    expect(threads.map((it) => it.name)).toEqual(["Ada", "Bo"]);
    expect(client.threadId).toBe(threads[1]!.id);
    expect((await client.stack()).map((it) => [it.name, it.line])).toEqual([
      ["draw(3)", lineOf("act pour(pint)")],
      ["serve()", lineOf("subgoal draw")],
      ["initial_tree", lineOf("subgoal serve")],
    ]);
    expect((await client.stack(threads[0]!.id))[0]!.line).toBe(lineOf("success_test"));
    const page = { threadId: client.threadId, startFrame: 1, levels: 1 };
    const { stackFrames, totalFrames } = (await client.stackTraceRequest(page)).body;
    expect([stackFrames.length, totalFrames]).toEqual([1, 3]);
    expect(stackFrames[0]).toEqual((await client.stack())[1]);
    const outer = { expression: "guest.name", frameId: stackFrames[0]!.id, context: "hover" };
    expect((await client.evaluateRequest(outer)).body.result).toBe('"Ann"');
  });

  test("scopes open, and long lists come in pages", async () => {
    const { client } = await stopAt("act pour(pint)");
    const open = async (name: string) => client.inside(await client.scope(name));
    expect(pairs(await open("Behavior"))).toEqual(["pints = 3", "pint = 1"]);
    expect(pairs(await open("Keeper"))).toEqual(["poured = 0"]);
    const [guest] = await open("Keeper's memory");
    expect(pairs(await client.inside(guest!))).toEqual(['name = "Ann"', "thirst = 3"]);
    expect(pairs(await open("Keeper's tree"))[0]).toBe(
      `serve() (inn.abl:${lineOf("behavior serve")}) = running since tick 0`,
    );
    expect([await open("World"), await open("World's memory")]).toEqual([[], []]);

    const list = await client.ask("new int[50000]", "watch");
    expect(list.indexedVariables).toBe(50000);
    const page = await client.inside(list, { filter: "indexed", start: 49998, count: 9 });
    expect(pairs(page)).toEqual(["[49998] = 0", "[49999] = 0"]);
    expect(await client.inside(list, { filter: "named" })).toEqual([]);
  });

  test("the prompt answers as the manual shows", async () => {
    const { client } = await stopAt("act pour(pint)");
    const exchanges = [...manual.matchAll(/^> (.*)\n(.*)$/gm)];
    expect(exchanges.length).toBeGreaterThan(4);
    for (const [, question, answer] of exchanges) {
      const reply = await client.ask(question!).then(
        (it) => it.result,
        (error: Error) => error.message,
      );
      expect(reply).toBe(answer);
    }
    const [bound] = await client.inside(await client.ask("g = (Guest)"));
    expect(pairs(await client.inside(bound!))).toContain("thirst = 3");
  });
});

describe("positions", () => {
  const first = `\ufeffbehaving_entity Zoë { register act say(String s); initial_tree { act say("é"); {`;
  const second = `/* 😀é */ act say("😀😀"); act say("ü");`;
  const text = [first, second, "} } }"].join("\r\n");

  test.each([1, 0])("are UTF-16, from %i, with CRLF and a byte order mark", async (base) => {
    const path = scratch({ "zoë.abl": text })("zoë.abl");
    const spelled = base ? path : pathToFileURL(path).href;
    const client = new Client();
    await client.open(
      { program: spelled, stopOnEntry: true },
      { linesStartAt1: !!base, columnsStartAt1: !!base, pathFormat: base ? "path" : "uri" },
    );
    await client.until("configurationDone");
    const reported = (await client.top()).source!.path!;
    expect(decodeURIComponent(base ? encodeURIComponent(reported) : reported)).toBe(
      base ? path : `file://${path}`,
    );

    const [line, column] = [1 + base, second.lastIndexOf("act") + base];
    const source = { path: spelled };
    const locations = await client.send("breakpointLocations", { source, line });
    expect(locations.body).toEqual({
      breakpoints: [
        { line, column: second.indexOf("act") + base },
        { line, column },
      ],
    });
    const set = await client.breakAt(source, { line, column }, { line: base, condition: "false" });
    expect(set).toMatchObject([
      { line, column },
      { line: base, column: first.indexOf('act say("') - 1 + base },
    ]);
    await client.until("continue");
    const end = { endLine: line, endColumn: second.length + base };
    expect(await client.top()).toMatchObject({ line, column, ...end, source });
  });
});

describe("bad input", () => {
  test("stale references are errors", async () => {
    const { client } = await stopAt("act pour(pint)");
    const [frame, scope] = [await client.top(), await client.scope("Behavior")];
    await client.until("next");
    await client.scope("Behavior");
    await expect(client.scopesRequest({ frameId: frame.id })).rejects.toThrow("no frame");
    await expect(client.inside(scope)).rejects.toThrow("not of this stop");
    await expect(client.stack(99)).rejects.toThrow("no thread");
    await expect(client.sourceRequest({ sourceReference: 9999 })).rejects.toThrow("no such");
    await expect(client.send("attach")).rejects.toThrow("not supported");
    await expect(client.ask("(".repeat(50_000))).rejects.toThrow();
  });

  test("every request answers odd arguments, before a launch and at a stop", async () => {
    const commands = `setBreakpoints breakpointLocations setExceptionBreakpoints threads stackTrace
      scopes variables evaluate exceptionInfo source pause next stepIn stepOut stepBack launch`;
    const fields = `threadId frameId variablesReference sourceReference line column endLine start
      count startFrame levels expression filters program`.split(/\s+/);
    const { client: stopped, path } = await stopAt("act pour(pint)");
    for (const client of [new Client(), stopped]) {
      for (const odd of [null, -1, 0, 2 ** 32 - 1, 2 ** 53, 1.5, "", "\0", [], {}]) {
        const values = Object.fromEntries(fields.map((it) => [it, odd]));
        for (const command of commands.split(/\s+/)) {
          for (const args of [odd, { ...values, source: { path }, breakpoints: [values] }]) {
            await client.send(command, args).catch(() => undefined);
          }
        }
      }
      expect((await client.threadsRequest()).success).toBe(true);
    }
  });

  test("malformed messages get errors, and the next good one an answer", async () => {
    const client = new Client();
    let heard = "";
    client.adapter.stdout.on("data", (bytes: Buffer) => (heard += bytes.toString()));
    const framed = (body: string) => `Content-Length: ${body.length}\r\n\r\n${body}`;
    const messages = [
      ...["{", "[]", "", '{"type":"request"}', "[".repeat(9999)].map(framed),
      "Content-Length: many\r\n\r\n",
      "Content-Length: 99999999999\r\n\r\n",
      "Content-Type: text\r\n\r\n{}",
    ];
    messages.forEach((it) => client.adapter.stdin.write(it));
    await client.initializeRequest();
    await vi.waitFor(() => expect(heard.match(/"success":false/g)).toHaveLength(messages.length));
    client.adapter.stdin.end("Content-Length: 50\r\n\r\n{");
    expect(await client.exit).toEqual([0, null]);
  });
});
