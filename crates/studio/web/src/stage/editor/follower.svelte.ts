/** Keeps an editor's gutter in step with the run, whose version of the file may be another. */

import { type ChangeSet, MapMode, RangeSet, Text } from "@codemirror/state";
import type { EditorView, PluginValue, ViewUpdate } from "@codemirror/view";
import { untrack } from "svelte";

import type { Gutter, Place } from "../../protocol";
import { offerCommands } from "../../shell/commands.svelte";
import { call, news } from "../../shell/connection.svelte";
import { live } from "../../shell/live.svelte";
import { navigation } from "../../shell/navigation.svelte";
import { attempt, toast } from "../../shell/toasts.svelte";
import { differences, withLineFeeds } from "../../write/differences";
import { castRevision } from "../run.svelte";
import { chosen } from "./chosen.svelte";
import { LineMarker, type LineNews, markers, setMarkers } from "./gutter";

/** The text that runs, and the way from it to the editor's. */
interface Bridge {
  version: string;
  text: Text;
  changes: ChangeSet;
}

export class Follower implements PluginValue {
  readonly destroy: () => void;
  #bridge = $state.raw<Bridge>();

  constructor(
    private readonly view: EditorView,
    private readonly path: string,
  ) {
    this.destroy = $effect.root(() => this.#follow());
  }

  update({ docChanged, changes }: ViewUpdate): void {
    const bridge = untrack(() => this.#bridge);
    if (docChanged && bridge) bridge.changes = bridge.changes.compose(changes);
  }

  /** A click in the gutter. */
  activate(line: number): void {
    const behavior = this.#newsAt(line)?.behavior;
    void (behavior === undefined ? this.#toggleBreakpoint(line) : this.#offer(behavior));
  }

  #follow(): void {
    const { path } = this;
    const hasRun = $derived(Boolean(news("Transport")?.run));
    const gutter = live(
      "ShowGutter",
      () => (hasRun ? { path, selected: navigation.character } : null),
      castRevision,
    );
    const version = $derived(gutter.value?.version);
    $effect(() => {
      const wanted = version;
      if (wanted) void this.#build(wanted, () => version === wanted);
    });
    $effect(() => {
      const [bridge, shown] = [this.#bridge, gutter.value];
      // Until the next bridge is built, the old markers move along with the text.
      if (shown && bridge?.version !== shown.version) return;
      const effects = setMarkers.of(
        shown && bridge ? this.#markers(shown, bridge) : RangeSet.empty,
      );
      untrack(() => this.view.dispatch({ effects }));
    });
    offerCommands(() => [
      {
        title: "Toggle a breakpoint",
        keys: "F9",
        run: () => this.#toggleBreakpoint(this.#cursorLine()),
      },
      {
        title: "Run from this behavior",
        detail: "or ask why not",
        keys: "F6",
        run: () => this.#offerAtCursor(),
      },
    ]);
  }

  async #build(version: string, isWanted: () => boolean): Promise<void> {
    const source = await call("SourceText", { path: this.path, version }).catch(() => undefined);
    if (source === undefined || !isWanted()) return;
    const text = withLineFeeds(source);
    const changes = differences(text, this.view.state.doc.toString());
    this.#bridge = { version, text: Text.of(text.split("\n")), changes };
  }

  #markers(gutter: Gutter, { text, changes }: Bridge): RangeSet<LineMarker> {
    const lines: Record<number, LineNews> = {};
    const note = (line: number, addition: LineNews) => {
      const { from, text: words } = text.line(Math.min(line, text.lines));
      const start = changes.mapPos(from + words.search(/\S|$/), 1, MapMode.TrackDel);
      const at = start === null ? undefined : this.view.state.doc.lineAt(start).from;
      if (at !== undefined) lines[at] = { ...lines[at], ...addition };
    };
    const isHere = (place: Place | null | undefined): place is Place =>
      place?.path === this.path && place.version === gutter.version;

    for (const step of gutter.steps) note(step.line, { step });
    for (const behavior of gutter.behaviors) note(behavior, { behavior });
    for (const breakpoint of news("BreakpointList")?.breakpoints ?? []) {
      if (isHere(breakpoint.place)) note(breakpoint.place.line, { breakpoint });
    }
    const halt = news("Transport")?.halt?.place;
    if (isHere(halt)) note(halt.line, { isHalt: true });
    return RangeSet.of(
      Object.entries(lines).map(([at, it]) => new LineMarker(it).range(Number(at))),
    );
  }

  #cursorLine(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  #newsAt(line: number): LineNews | undefined {
    const { from, to } = this.view.state.doc.line(line);
    const cursor = this.view.state.field(markers).iter(from);
    return cursor.from <= to ? cursor.value?.news : undefined;
  }

  async #toggleBreakpoint(line: number): Promise<void> {
    const id = this.#newsAt(line)?.breakpoint?.id;
    if (id !== undefined) await attempt("RemoveBreakpoint", { id });
    else
      await attempt("AddBreakpoint", {
        path: this.path,
        text: this.view.state.doc.toString(),
        line,
      });
  }

  async #offerAtCursor(): Promise<void> {
    for (let line = this.#cursorLine(); line > 0; line--) {
      const behavior = this.#newsAt(line)?.behavior;
      if (behavior !== undefined) return this.#offer(behavior);
    }
    toast("Put the cursor in a behavior that the running scene has.", "danger");
  }

  async #offer(line: number): Promise<void> {
    chosen.behaviors = await attempt("FindBehavior", { path: this.path, line });
  }
}
