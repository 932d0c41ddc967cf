/** The picture in words, for those who cannot see it. */

import type { OffstageVoice, Picture, PictureFigure, Scenery } from "../protocol";
import type { Lens } from "./camera.svelte";
import { contains } from "./geometry";

const MOST = 20;

export function describe(scenery: Scenery, picture: Picture, lens: Lens): string[] {
  const seen = picture.figures.filter((it) => lens.shows(lens.toScreen(it.at)));
  const { Extra: extras = [], named = [] } = Object.groupBy(seen, (it) =>
    it.role === "Extra" ? it.role : "named",
  );
  const lines = [...named, ...extras].slice(0, MOST).map((it) => describeFigure(scenery, it));
  return seen.length > MOST ? [...lines, `And ${seen.length - MOST} more`] : lines;
}

function describeFigure({ floor, has_bodies }: Scenery, figure: PictureFigure): string {
  const region = floor?.regions.findLast((it) => contains(it.shape, figure.at));
  const parts = [
    figure.name,
    figure.role === "Player" && "the player",
    has_bodies && `at (${figure.at.map((it) => it.toFixed(1)).join(", ")})`,
    region && `in ${region.name}`,
    figure.posture?.toLowerCase(),
    figure.holding && `holding ${figure.holding}`,
    ...doings(figure),
  ];
  return parts.filter(Boolean).join(", ");
}

export function doings({ feeling, captions = [], speech }: OffstageVoice): string[] {
  const says = speech && `says${speech.manner && ` (${speech.manner})`} “${speech.line}”`;
  return [feeling && `feeling ${feeling}`, ...captions, says].filter((it): it is string => !!it);
}
