/** Speech. Its manner shows in the bubble's edge and type, and is also written in it. */

import type { FigureSpeech } from "../../protocol";
import { angle, type Box, clamp, distance, plus, toward, type Xy } from "../geometry";
import { inkOf } from "../inks";
import type { Brush } from "./brush";
import type { Sprite } from "./figures";
import type { Layout } from "./layout";
import { font, widthOf, wrap } from "./type";

const LOUD = /\b(shouting|loudly|angrily|urgently)\b/i;
const SOFT = /\b(whispering|quietly)\b/i;
const TAIL = 9;
const MANNER = { font: font(10, 500, "italic"), height: 13 };

export interface Bubble {
  speaker: Sprite;
  box: Box;
  lines: string[];
  manner: string;
  face: string;
  leading: number;
  voice: "loud" | "plain" | "soft";
}

/** Where the whole line has no room, a shorter one is tried, and at last only an ellipsis. */
export function placeBubble(
  layout: Layout,
  speaker: Sprite,
  speech: FigureSpeech,
  compact: boolean,
): Bubble | undefined {
  const voice = LOUD.test(speech.manner) ? "loud" : SOFT.test(speech.manner) ? "soft" : "plain";
  const [size, widest] = compact ? [11, 150] : [12, 176];
  const face = font(size, voice === "loud" ? 700 : 450, voice === "soft" ? "italic" : "");
  const leading = size + 3;
  for (const most of [compact ? 3 : 6, 1, 0]) {
    const lines = most > 0 ? wrap(speech.line, face, widest, most) : ["…"];
    const manner = most > 1 && !compact ? wrap(speech.manner, MANNER.font, widest, 1).join() : "";
    const widths = [...lines.map((it) => widthOf(it, face)), widthOf(manner, MANNER.font)];
    const width = Math.max(...widths, 12) + (compact ? 14 : 20);
    const height = lines.length * leading + (manner ? MANNER.height : 0) + (compact ? 8 : 12);
    const box = layout.place(`says ${speaker.figure.name}`, placesAround(speaker, width, height));
    if (box) return { speaker, box, lines, manner, face, leading, voice };
  }
  return undefined;
}

function placesAround({ pixel: [x, y], radius }: Sprite, width: number, height: number): Box[] {
  return [0, 22, 56].flatMap((further) => {
    const gap = radius + TAIL + 3 + further;
    const [above, below, beside] = [y - gap - height, y + gap, y - height / 2];
    const lefts = [x - width / 2, x - 18, x - width + 18];
    const corners: Xy[] = [
      ...lefts.map((left): Xy => [left, above]),
      [x + gap, beside],
      [x - gap - width, beside],
      ...lefts.map((left): Xy => [left, below]),
    ];
    return corners.map(([x, y]) => ({ x, y, width, height }));
  });
}

export function paintBubble(brush: Brush, bubble: Bubble): void {
  const { inks, context } = brush;
  const { box, voice, speaker, leading } = bubble;
  const ink = inkOf(inks, speaker.figure);
  context.beginPath();
  if (voice === "loud") traceBurst(context, box);
  else context.roundRect(box.x, box.y, box.width, box.height, 9);
  traceTail(context, bubble);
  // The fill hides the inner half of the edge, and the seam of the tail.
  brush.stroke({ ink: inks.shade, width: 7, alpha: 0.25 });
  brush.stroke({ ink, width: voice === "loud" ? 3.5 : 2.5, dash: voice === "soft" ? [2, 6] : [] });
  brush.fill(inks.bubble);

  const x = box.x + box.width / 2;
  const heading = bubble.manner ? MANNER.height : 0;
  const top = box.y + (box.height - bubble.lines.length * leading - heading) / 2;
  if (heading) brush.text(bubble.manner, [x, top + heading / 2], MANNER.font, inks.muted);
  bubble.lines.forEach((line, index) => {
    brush.text(line, [x, top + heading + (index + 0.5) * leading + 0.5], bubble.face, inks.text);
  });
}

/** Clockwise, like the bubble, so that the two fill as one. */
function traceTail(context: CanvasRenderingContext2D, { box, speaker }: Bubble): void {
  const root: Xy = [
    clamp(speaker.pixel[0], box.x + 12, box.x + box.width - 12),
    clamp(speaker.pixel[1], box.y + 8, box.y + box.height - 8),
  ];
  const heading = angle(root, speaker.pixel);
  const length = Math.max(distance(root, speaker.pixel) - speaker.radius - 3, 0);
  context.moveTo(...plus(root, toward(heading - 90, 7)));
  context.lineTo(...plus(root, toward(heading, length)));
  context.lineTo(...plus(root, toward(heading + 90, 7)));
  context.closePath();
}

function traceBurst(context: CanvasRenderingContext2D, { x, y, width, height }: Box): void {
  const edges = [
    { from: [x, y], heading: 0, length: width },
    { from: [x + width, y], heading: 90, length: height },
    { from: [x + width, y + height], heading: 180, length: width },
    { from: [x, y + height], heading: 270, length: height },
  ] satisfies { from: Xy; heading: number; length: number }[];
  for (const { from, heading, length } of edges) {
    const steps = 2 * Math.max(1, Math.round(length / 14));
    for (let step = 0; step < steps; step++) {
      const along = plus(from, toward(heading, (length * step) / steps));
      context.lineTo(...plus(along, toward(heading + 90, step % 2 === 0 ? -1 : 3)));
    }
  }
  context.closePath();
}
