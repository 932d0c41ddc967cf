/** The one look of each kind of event. */

import BookOpen from "@lucide/svelte/icons/book-open";
import CircleSlash from "@lucide/svelte/icons/circle-slash";
import CircleX from "@lucide/svelte/icons/circle-x";
import Flag from "@lucide/svelte/icons/flag";
import GitFork from "@lucide/svelte/icons/git-fork";
import Heart from "@lucide/svelte/icons/heart";
import KeyRound from "@lucide/svelte/icons/key-round";
import Megaphone from "@lucide/svelte/icons/megaphone";
import MousePointerClick from "@lucide/svelte/icons/mouse-pointer-click";
import PersonStanding from "@lucide/svelte/icons/person-standing";
import RefreshCw from "@lucide/svelte/icons/refresh-cw";
import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";
import Terminal from "@lucide/svelte/icons/terminal";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";

import type { EventSort } from "../../protocol";
import type { Icon, Tone } from "../../ui/icon";

export const EVENT_LOOKS: Record<EventSort, { text: string; icon: Icon; tone?: Tone }> = {
  Act: { text: "act", icon: PersonStanding, tone: "good" },
  Hold: { text: "holds", icon: KeyRound, tone: "teal" },
  Choice: { text: "chose", icon: GitFork },
  Emotion: { text: "felt", icon: Heart, tone: "plum" },
  Direction: { text: "direction", icon: Megaphone, tone: "teal" },
  Print: { text: "printed", icon: Terminal },
  Narration: { text: "told", icon: BookOpen },
  Cue: { text: "cue", icon: MousePointerClick, tone: "accent" },
  Input: { text: "input", icon: SlidersHorizontal, tone: "accent" },
  Reload: { text: "reload", icon: RefreshCw, tone: "teal" },
  Refusal: { text: "refused", icon: CircleSlash, tone: "warning" },
  Error: { text: "error", icon: CircleX, tone: "danger" },
  Alert: { text: "alert", icon: TriangleAlert, tone: "warning" },
  Ending: { text: "ending", icon: Flag, tone: "plum" },
};
