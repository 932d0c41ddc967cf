import { describe, expect, test } from "vitest";
import * as lsp from "vscode-languageserver-protocol/node";
import { applyEdits, editor, slice } from "./lsp-client";

// Each name of interest follows text that is longer in UTF-8 and UTF-16 than in characters.
const keeper = `use std.stage;
use std.gaze;

/* A boat in sight. 🚣 é */ wme Boat { int miles; }

behaving_entity Keeper {
    /* Calls across the water. 🌊 */ sequential behavior hail(String name, int times) { act say("Ahoy 🚣 " + name); }

    /* 🌊 */ sequential behavior watch() {
        precondition { /* é😀 */ boat = (Boat miles < 3) }
        mental_act { System.out.println("naïve 🐟"); boat.miles = 0; }
        /* 😀😀 */ subgoal hail("Señor 🦀", 2);
        /* 😀 */ subgoal gaze.study(Maud, "🙂", 1);
    }

    initial_tree { subgoal watch(); }
}
`;
const scene = "scene quay { cast Maud = Keeper(); setup { Maud.add(new Boat(2)); } }\n";
const take =
  'take 1\n# é😀\nat 1 Maud start hail("😀", 1)\nexpect Maud act say("😀...") then Maud choose hail\n';
const patience = { timeout: 20_000 };

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("with %s", (_, end) => {
  async function project() {
    const it = await editor({
      "enabl.toml": "",
      "keeper.abl": keeper.replaceAll("\n", end),
      "scene.abl": scene.replaceAll("\n", end),
      "takes/first.take": take.replaceAll("\n", end),
    });
    await it.open("keeper.abl");
    return it;
  }
  const whole = (uri: string) => ({ textDocument: { uri } });

  test("diagnostics follow the typing, on broken text too", async () => {
    const it = await project();
    const now = () => expect.poll(() => it.diagnostics("keeper.abl"), patience);
    await now().toEqual([]);
    await it.type("keeper.abl", "boat.miles", "boat.mlies");
    await now().toEqual(["unknown-field mlies"]);
    expect(it.messages("keeper.abl")?.[0]).toContain("did you mean `miles`?");
    await it.type("keeper.abl", '🦀", 2);', '🦀", 2;');
    await now().toEqual(["unknown-field mlies", expect.stringMatching(/^syntax/)]);
    await it.type("keeper.abl", '🦀", 2;', '🦀", 2);');
    await it.type("keeper.abl", "mlies", "miles");
    await now().toEqual([]);
  });

  test("an edit shows in the other files and the open takes", async () => {
    const it = await project();
    await it.open("takes/first.take");
    await it.type("takes/first.take", "choose hail", "choose hial");
    await expect
      .poll(() => it.diagnostics("takes/first.take"), patience)
      .toEqual(["unknown-name hial"]);
    await it.type("keeper.abl", "entity Keeper", "entity Warden");
    await expect
      .poll(() => it.diagnostics("scene.abl"), patience)
      .toContain("unknown-entity Keeper");
    await it.close("keeper.abl");
    await expect.poll(() => it.diagnostics("scene.abl"), patience).toEqual([]);
  });

  test("completion", async () => {
    const it = await project();
    await it.type("keeper.abl", 'hail("Señor 🦀", 2);', "ha");
    const place = it.at("keeper.abl", "subgoal ha|");
    const list = (await it.connection.sendRequest(
      lsp.CompletionRequest.type,
      place,
    )) as lsp.CompletionList;
    expect(list.items[0]).toMatchObject({
      label: "hail",
      detail: "hail(String name, int times)",
      documentation: { value: "Calls across the water. 🌊" },
    });
    const typed = applyEdits(it.text("keeper.abl"), [list.items[0]?.textEdit as lsp.TextEdit]);
    expect(typed).toContain(`/* 😀😀 */ subgoal hail($0)${end}`);
  });

  test("signature help", async () => {
    const it = await project();
    const place = it.at("keeper.abl", '🦀", |2');
    const help = await it.connection.sendRequest(lsp.SignatureHelpRequest.type, place);
    const signature = help?.signatures[help.activeSignature ?? 0];
    const bounds = signature?.parameters?.[help?.activeParameter ?? 0]?.label as [number, number];
    expect(signature?.label.slice(...bounds)).toBe("int times");
  });

  test("hover names the comment, the writers and the readers", async () => {
    const it = await project();
    const hover = await it.connection.sendRequest(
      lsp.HoverRequest.type,
      it.at("keeper.abl", "(Bo|at"),
    );
    expect(slice(it.text("keeper.abl"), hover?.range as lsp.Range)).toBe("Boat");
    const { value } = hover?.contents as lsp.MarkupContent;
    expect(value).toMatch(
      /wme Boat { int miles; }[^]*A boat in sight[^]*Written by \[`setup`.*scene.abl#L1[^]*Read by \[`watch`/,
    );
  });

  test("definitions, also in the library and onward from there", async () => {
    const it = await project();
    const define = async (place: lsp.TextDocumentPositionParams) =>
      (await it.connection.sendRequest(lsp.DefinitionRequest.type, place)) as lsp.Location[];
    expect((await define(it.at("keeper.abl", 'ha|il("Se'))).map(it.show)).toEqual([
      "keeper.abl hail",
    ]);
    expect((await define(it.at("keeper.abl", "(Ma|ud"))).map(it.show)).toEqual(["scene.abl Maud"]);
    const found = await define(it.at("keeper.abl", "stu|dy"));
    expect(found.map(it.show)).toEqual(["gaze.abl study"]);
    const library = found[0]?.uri ?? "";
    await it.open(library);
    expect((await define(it.at(library, "act gaze|At((Spot)"))).map(it.show)).toEqual([
      "stage.abl gazeAt",
    ]);
  });

  test("references, and who writes a field", async () => {
    const it = await project();
    const references = await it.connection.sendRequest(lsp.ReferencesRequest.type, {
      ...it.at("keeper.abl", "ha|il(String"),
      context: { includeDeclaration: false },
    });
    expect(references?.map(it.show)).toEqual([
      "keeper.abl hail",
      "first.take hail",
      "first.take hail",
    ]);
    const field = it.at("keeper.abl", "int mi|les");
    const writers = (await it.connection.sendRequest(
      lsp.ImplementationRequest.type,
      field,
    )) as lsp.Location[];
    expect(writers.map(it.show)).toEqual(["keeper.abl miles", "scene.abl 2"]);
    const highlights = await it.connection.sendRequest(lsp.DocumentHighlightRequest.type, field);
    const { Text, Read, Write } = lsp.DocumentHighlightKind;
    expect(highlights?.map((it) => it.kind)).toEqual([Text, Read, Write]);
  });

  test("rename reaches the takes, and says why it refuses", async () => {
    const it = await project();
    const place = it.at("keeper.abl", 'hail|("Se');
    const range = await it.connection.sendRequest(lsp.PrepareRenameRequest.type, place);
    expect(slice(it.text("keeper.abl"), range as lsp.Range)).toBe("hail");
    const rename = (newName: string) =>
      it.connection.sendRequest(lsp.RenameRequest.type, { ...place, newName });
    expect(it.apply(await rename("héler"))).toEqual({
      "keeper.abl": it.text("keeper.abl").replaceAll("hail", "héler"),
      "first.take": it.text("takes/first.take").replaceAll("hail", "héler"),
    });
    await expect(rename("watch")).rejects.toThrow("already means something else");
  });

  test("the outline, and a search of it", async () => {
    const it = await project();
    const request = lsp.DocumentSymbolRequest.type;
    const outline = (await it.connection.sendRequest(
      request,
      whole(it.uri("keeper.abl")),
    )) as lsp.DocumentSymbol[];
    const names = outline[1]?.children?.map((symbol) =>
      slice(it.text("keeper.abl"), symbol.selectionRange),
    );
    expect(names).toEqual(["hail", "watch", "initial_tree"]);
    const found = await it.connection.sendRequest(lsp.WorkspaceSymbolRequest.type, {
      query: "quy",
    });
    expect(found?.map((symbol) => it.show(symbol.location as lsp.Location))).toEqual([
      "scene.abl quay",
    ]);
  });

  test("the call hierarchy", async () => {
    const it = await project();
    const items = await it.connection.sendRequest(
      lsp.CallHierarchyPrepareRequest.type,
      it.at("keeper.abl", "wat|ch() {"),
    );
    const item = items?.[0] as lsp.CallHierarchyItem;
    const callers = await it.connection.sendRequest(lsp.CallHierarchyIncomingCallsRequest.type, {
      item,
    });
    expect(callers?.map((call) => call.from.name)).toEqual(["initial_tree"]);
    const callees = await it.connection.sendRequest(lsp.CallHierarchyOutgoingCallsRequest.type, {
      item,
    });
    const sites = callees?.flatMap((call) =>
      call.fromRanges.map((range) => slice(it.text("keeper.abl"), range)),
    );
    expect(sites).toEqual(["hail", "study"]);
  });

  test("semantic tokens", async () => {
    const it = await project();
    await it.type("keeper.abl", "/* 😀😀 */", `/* 😀${end}😀 */`);
    const tokens = await it.connection.sendRequest(
      lsp.SemanticTokensRequest.type,
      whole(it.uri("keeper.abl")),
    );
    const types = it.capabilities.semanticTokensProvider?.legend.tokenTypes ?? [];
    const [lines, seen] = [it.text("keeper.abl").split(end), [] as string[]];
    for (let at = 0, line = 0, column = 0; at < (tokens?.data.length ?? 0); at += 5) {
      const [down = 0, right = 0, length = 0, type = 0] = tokens?.data.slice(at, at + 4) ?? [];
      [line, column] = [line + down, down > 0 ? right : column + right];
      seen.push(`${types[type] ?? ""} ${lines[line]?.slice(column, column + length) ?? ""}`);
    }
    expect(seen.join("|")).toContain(
      'comment /* 😀|comment 😀 */|keyword subgoal|method hail|string "Señor 🦀"|number 2',
    );
  });

  test("quick fixes", async () => {
    const it = await project();
    await it.type("keeper.abl", 'hail("Se', 'hial("Se');
    const { textDocument, position } = it.at("keeper.abl", "hi|al");
    const actions = (await it.connection.sendRequest(lsp.CodeActionRequest.type, {
      textDocument,
      range: { start: position, end: position },
      context: { diagnostics: [] },
    })) as lsp.CodeAction[];
    expect(actions.map((it) => it.title)).toEqual([
      "Change to `hail`",
      "Create the behavior `hial`",
    ]);
    expect(it.apply(actions[0]?.edit)["keeper.abl"]).toBe(keeper.replaceAll("\n", end));
    expect(it.apply(actions[1]?.edit)["keeper.abl"]).toContain(
      `    }${end}${end}    sequential behavior hial(String argument1, int argument2) {${end}`,
    );
  });

  test("formatting, which leaves broken text alone", async () => {
    const it = await project();
    const format = () =>
      it.connection.sendRequest(lsp.DocumentFormattingRequest.type, {
        ...whole(it.uri("new.abl")),
        options: { tabSize: 4, insertSpaces: true },
      });
    await it.open("new.abl", `wme  Fog{int depth ;}${end}// 😀`);
    expect(applyEdits(it.text("new.abl"), (await format()) ?? [])).toBe(
      `wme Fog { int depth; }${end}// 😀${end}`,
    );
    await it.type("new.abl", "}", "");
    expect(await format()).toBeNull();
  });
});

describe("projects", () => {
  const user = "behaving_entity A { initial_tree { subgoal bell.ring(); } }";

  test("a file that changes on disk is read again", async () => {
    const it = await editor({ "enabl.toml": "", "a.abl": `use bell; ${user}` });
    await it.open("a.abl");
    await expect.poll(() => it.diagnostics("a.abl"), patience).toContain("unknown-module bell");
    expect(it.registrations.map((it) => it.method)).toEqual(["workspace/didChangeWatchedFiles"]);
    it.write("bell.abl", "module bell; setter sequential behavior ring() { }");
    const changes = [{ uri: it.uri("bell.abl"), type: lsp.FileChangeType.Created }];
    await it.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
    await expect.poll(() => it.diagnostics("a.abl"), patience).toEqual([]);
  });

  test("a dependency comes in as its `use` is typed, and is not renamed", async () => {
    const it = await editor({
      "mine/enabl.toml": '[dependencies]\nbells = { path = "../bells" }',
      "mine/a.abl": user,
      "bells/enabl.toml": "",
      "bells/bell.abl": "module bell; setter sequential behavior ring() { }",
    });
    await it.open("mine/a.abl");
    await it.type("mine/a.abl", "behaving", "use bell; behaving");
    await expect.poll(() => it.diagnostics("mine/a.abl"), patience).toEqual([]);
    const place = it.at("mine/a.abl", "ri|ng");
    const found = (await it.connection.sendRequest(
      lsp.DefinitionRequest.type,
      place,
    )) as lsp.Location[];
    expect(found.map((it) => it.uri)).toEqual([it.uri("bells/bell.abl")]);
    await expect(it.connection.sendRequest(lsp.PrepareRenameRequest.type, place)).rejects.toThrow(
      "not this project's",
    );
  });

  test("a manifest that cannot be read is named", async () => {
    const it = await editor({ "enabl.toml": "nonsense = 1", "a.abl": user });
    await it.open("a.abl");
    await expect
      .poll(() => it.messages("a.abl"), patience)
      .toEqual([expect.stringMatching(/enabl.toml[^]*nonsense/)]);
  });

  test("an unsaved file is a program of its own, whose host can be assumed", async () => {
    const text = "behaving_entity A { initial_tree { mental_act { Game.go(); } } }";
    for (const [options, code] of [
      [{}, "unknown-name"],
      [{ assumeHost: true }, "assumed-host"],
    ] as const) {
      const it = await editor({}, options);
      await it.open("untitled:Untitled-1", text);
      await expect
        .poll(() => it.diagnostics("untitled:Untitled-1"), patience)
        .toEqual([`${code} Game`]);
    }
  });
});

describe("the protocol", () => {
  test("a wrong request gets an error, and the server goes on", async () => {
    const it = await editor({ "a.abl": "behaving_entity A { }" });
    await it.open("a.abl");
    const fails = (method: string, params: object, code: number) =>
      expect(it.connection.sendRequest(method, params)).rejects.toMatchObject({ code });
    await fails("textDocument/nonsense", {}, lsp.ErrorCodes.MethodNotFound);
    await fails("textDocument/hover", { position: 3 }, lsp.ErrorCodes.InvalidParams);
    const position = { line: 4e9, character: 4e9 };
    await fails(
      "textDocument/hover",
      { textDocument: { uri: it.uri("b.abl") }, position },
      lsp.LSPErrorCodes.RequestFailed,
    );
    await it.connection.sendNotification("textDocument/didChange", { textDocument: 1 });
    const far = { textDocument: { uri: it.uri("a.abl") }, position };
    expect(await it.connection.sendRequest(lsp.HoverRequest.type, far)).toBeNull();
  });

  test("the exit status says whether it was shut down first", async () => {
    const [polite, abrupt] = [await editor({}), await editor({})];
    await polite.connection.sendRequest(lsp.ShutdownRequest.type);
    await polite.connection.sendNotification(lsp.ExitNotification.type);
    await abrupt.connection.sendNotification(lsp.ExitNotification.type);
    expect([await polite.exited, await abrupt.exited]).toEqual([0, 1]);
  });

  test("a stream that is not the protocol ends the server", async () => {
    const it = await editor({});
    it.server.stdin.write("Content-Length: x\r\n\r\n");
    expect(await it.exited).toBe(1);
  });
});
