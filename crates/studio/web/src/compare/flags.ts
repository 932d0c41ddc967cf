import CircleAlert from "@lucide/svelte/icons/circle-alert";
import CircleX from "@lucide/svelte/icons/circle-x";
import Hourglass from "@lucide/svelte/icons/hourglass";
import InfinityIcon from "@lucide/svelte/icons/infinity";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

import type { FlagKind, InstanceCard } from "../protocol";
import type { Look } from "../ui/looks";

/** The gravest is first. */
export const FLAG_LOOKS: Record<FlagKind, Look> = {
  NoStart: { text: "cannot start", icon: CircleAlert, tone: "danger" },
  Loop: { text: "endless loop", icon: InfinityIcon, tone: "danger" },
  Error: { text: "error", icon: CircleAlert, tone: "danger" },
  Unmet: { text: "fails", icon: CircleX, tone: "danger" },
  Hang: { text: "hangs", icon: Hourglass, tone: "warning" },
  Alert: { text: "alert", icon: TriangleAlert, tone: "warning" },
  Refused: { text: "input refused", icon: TriangleAlert, tone: "warning" },
};

export function flagLooks({ flags }: InstanceCard): Look[] {
  const raised = Object.entries(FLAG_LOOKS).filter(([kind]) =>
    flags.some((it) => it.kind === kind),
  );
  return raised.map(([, look]) => look);
}
