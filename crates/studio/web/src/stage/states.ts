/** The one look of each state of a step: a shape as well as a colour. */

import CircleDashed from "@lucide/svelte/icons/circle-dashed";
import CirclePause from "@lucide/svelte/icons/circle-pause";
import Hourglass from "@lucide/svelte/icons/hourglass";
import Moon from "@lucide/svelte/icons/moon";
import Play from "@lucide/svelte/icons/play";

import type { StepState } from "../protocol";
import type { Icon, Tone } from "../ui/icon";

export const STATE_LOOKS: Record<StepState, { text: string; icon: Icon; tone?: Tone }> = {
  Running: { text: "running", icon: Play, tone: "good" },
  Ready: { text: "ready", icon: CircleDashed, tone: "accent" },
  Waiting: { text: "waiting", icon: Hourglass, tone: "warning" },
  Suspended: { text: "suspended", icon: CirclePause, tone: "danger" },
  Asleep: { text: "asleep", icon: Moon },
};
