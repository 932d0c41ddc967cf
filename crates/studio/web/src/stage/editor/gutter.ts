/** Draws what the run has to say about each line, beside the line numbers. */

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";

import type { Breakpoint, GutterStep } from "../../protocol";

export interface LineNews {
  step?: GutterStep;
  breakpoint?: Breakpoint;
  /** If a behavior begins here, its line in the version that runs. */
  behavior?: number;
  /** Whether the run has just stopped at this line. */
  isHalt?: boolean;
}

const MOST_NAMED = 6;

export class LineMarker extends GutterMarker {
  constructor(readonly news: LineNews) {
    super();
  }

  override eq(other: LineMarker): boolean {
    return JSON.stringify(this.news) === JSON.stringify(other.news);
  }

  override toDOM(): Node {
    const { step, breakpoint, behavior } = this.news;
    const cell = document.createElement("div");
    const add = (kind: string, title: string) =>
      cell.append(Object.assign(document.createElement("span"), { className: kind, title }));
    if (behavior !== undefined) add("run-behavior", "Run from this behavior, or ask why not");
    if (breakpoint)
      add(
        breakpoint.problem ? "run-breakpoint lost" : "run-breakpoint",
        breakpoint.problem ?? "Breakpoint",
      );
    if (step) add(`run-step ${step.state}`, `${step.state}: ${names(step.who)}`);
    return cell;
  }
}

function names(who: string[]): string {
  const more = who.length - MOST_NAMED;
  return who.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export const setMarkers = StateEffect.define<RangeSet<LineMarker>>();

export const markers = StateField.define<RangeSet<LineMarker>>({
  create: () => RangeSet.empty,
  update: (old, { changes, effects }) =>
    effects.find((it) => it.is(setMarkers))?.value ?? old.map(changes),
});

const tints = EditorView.decorations.compute([markers], (state) => {
  const lines = [];
  for (const cursor = state.field(markers).iter(); cursor.value; cursor.next()) {
    const { step, isHalt } = cursor.value.news;
    if (!step && !isHalt) continue;
    const attributes = {
      "data-run": isHalt ? "Halt" : (step?.state ?? ""),
      "data-who": names(step?.who ?? []),
    };
    lines.push(Decoration.line({ attributes }).range(state.doc.lineAt(cursor.from).from));
  }
  return Decoration.set(lines);
});

const look = EditorView.baseTheme({
  ".run-gutter": { width: "28px", cursor: "pointer" },
  ".run-gutter .cm-gutterElement > div": { position: "relative", height: "100%" },
  ".run-gutter span": { position: "absolute", top: "5px", width: "10px", height: "10px" },
  ".run-behavior": {
    left: "6px",
    background: "var(--muted)",
    clipPath: "polygon(5% 0, 95% 50%, 5% 100%, 5% 0, 20% 25%, 20% 75%, 65% 50%, 20% 25%)",
  },
  ".run-behavior:hover": {
    background: "var(--accent)",
    clipPath: "polygon(5% 0, 95% 50%, 5% 100%)",
  },
  ".run-breakpoint": { left: "5px", border: "2px solid var(--danger)", borderRadius: "50%" },
  ".run-breakpoint:not(.lost)": { background: "var(--danger)" },
  ".run-step": {
    left: "18px",
    background: "var(--good)",
    clipPath: "polygon(5% 0, 95% 50%, 5% 100%)",
  },
  ".run-step.Waiting": {
    background: "var(--warning)",
    clipPath: "polygon(10% 0, 90% 0, 58% 50%, 90% 100%, 10% 100%, 42% 50%)",
  },
  ".run-step.Suspended": {
    background: "linear-gradient(to right, var(--danger) 35%, transparent 0 65%, var(--danger) 0)",
    clipPath: "none",
  },
  ".run-step.Asleep": { background: "var(--muted)", clipPath: "circle(25%)" },
  ".cm-line[data-run=Running], .cm-line[data-run=Ready]": { boxShadow: "inset 2px 0 var(--good)" },
  ".cm-line[data-run=Waiting]": { boxShadow: "inset 2px 0 var(--warning)" },
  ".cm-line[data-run=Halt]": { boxShadow: "inset 0 0 0 1px var(--accent)" },
  ".cm-line[data-who]:not([data-who=''], [data-run=Asleep])::after": {
    content: "attr(data-who)",
    position: "absolute",
    textIndent: "0",
    margin: "1px 0 0 14px",
    padding: "0 6px",
    borderRadius: "9px",
    background: "var(--hover)",
    color: "var(--muted)",
    font: "500 11px/17px var(--sans)",
    whiteSpace: "nowrap",
  },
});

/** `activate` is told the number of a line whose gutter has been clicked. */
export function runGutter(activate: (view: EditorView, line: number) => unknown): Extension {
  const column = gutter({
    class: "run-gutter",
    renderEmptyElements: true,
    markers: (view) => view.state.field(markers),
    domEventHandlers: {
      click(view, block) {
        activate(view, view.state.doc.lineAt(block.from).number);
        return true;
      },
    },
  });
  return [markers, column, tints, look];
}
