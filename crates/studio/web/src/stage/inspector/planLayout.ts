/** Lays a plan out from top to bottom, with its goal last. */
import dagre from "@dagrejs/dagre";

import { smooth } from "../../explore/layout";
import type { PlanLink } from "../../protocol";

const LONGEST_NEED = 30;
/** Of the monospaced font at 10 px. */
const LETTER = 6;

export interface Size {
  width: number;
  height: number;
}

export interface PlanDrawing extends Size {
  boxes: (Size & { x: number; y: number })[];
  arrows: { path: string; label: string; x: number; y: number }[];
}

function labelOf({ needs }: PlanLink): string {
  const text = needs.join(" ");
  return text.length > LONGEST_NEED ? `${text.slice(0, LONGEST_NEED - 1)}…` : text;
}

export function layOutPlan(sizes: Size[], links: PlanLink[]): PlanDrawing {
  const graph = new dagre.graphlib.Graph().setGraph({
    nodesep: 10,
    edgesep: 6,
    ranksep: 22,
    marginx: 8,
    marginy: 8,
  });
  sizes.forEach((size, index) => graph.setNode(String(index), { ...size }));
  for (const link of links) {
    const room = { width: labelOf(link).length * LETTER, height: 12, labelpos: "c" };
    graph.setEdge(String(link.from), String(link.to), room);
  }
  dagre.layout(graph);
  const boxes = sizes.map((size, index) => {
    const { x, y } = graph.node(String(index));
    return { ...size, x: x - size.width / 2, y: y - size.height / 2 };
  });
  const arrows = links.map((link) => {
    const { points, x = 0, y = 0 } = graph.edge(String(link.from), String(link.to));
    return { path: smooth(points), label: labelOf(link), x, y };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { boxes, arrows, width, height };
}
