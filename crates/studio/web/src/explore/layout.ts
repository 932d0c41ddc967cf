/** Lays the dependency graph out from left to right. */

import dagre from "@dagrejs/dagre";

import type { DependencyGraph } from "../protocol";

export const BOX_HEIGHT = 24;

/** Of the monospaced font at 11 px. */
const LETTER = 6.6;

export interface Drawing {
  boxes: { index: number; x: number; y: number; width: number }[];
  arrows: { from: number; to: number; label: string; path: string; x: number; y: number }[];
  width: number;
  height: number;
}

/** With a focus, only that node and its neighbours. What is tested points at what tests it. */
export function layOut({ nodes, edges }: DependencyGraph, focus: number | null): Drawing {
  const shown = edges.filter(([from, to]) => focus === null || from === focus || to === focus);
  const indexes =
    focus === null
      ? [...nodes.keys()]
      : [...new Set([focus, ...shown.flatMap(([from, to]) => [from, to])])];
  const graph = new dagre.graphlib.Graph().setGraph({
    rankdir: "LR",
    nodesep: 8,
    edgesep: 4,
    ranksep: 26,
    marginx: 12,
    marginy: 12,
  });
  for (const index of indexes) {
    graph.setNode(String(index), {
      width: (nodes[index]?.name.length ?? 0) * LETTER + 36,
      height: BOX_HEIGHT,
    });
  }
  const turned = shown.map(([from, to, kind]) =>
    kind === "tests" ? { from: to, to: from, kind: "tested by" } : { from, to, kind },
  );
  const pairs = [...Map.groupBy(turned, (it) => `${it.from} ${it.to}`).values()].flatMap(
    ([first, ...others]) =>
      first ? [{ ...first, label: [first, ...others].map((it) => it.kind).join(", ") }] : [],
  );
  for (const { from, to, label } of pairs) {
    graph.setEdge(
      String(from),
      String(to),
      focus === null ? {} : { width: label.length * 5.5, height: 12, labelpos: "c" },
    );
  }
  dagre.layout(graph);
  const boxes = indexes.map((index) => {
    const { x, y, width } = graph.node(String(index));
    return { index, x: x - width / 2, y: y - BOX_HEIGHT / 2, width };
  });
  const arrows = pairs.map(({ from, to, label }) => {
    const { points, x = 0, y = 0 } = graph.edge(String(from), String(to));
    return { from, to, label, path: smooth(points), x, y };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { boxes, arrows, width, height };
}

export function smooth(points: { x: number; y: number }[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return steps.join("");
}
