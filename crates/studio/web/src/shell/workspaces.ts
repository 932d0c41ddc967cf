import Clapperboard from "@lucide/svelte/icons/clapperboard";
import Drama from "@lucide/svelte/icons/drama";
import Layers from "@lucide/svelte/icons/layers";
import LayoutGrid from "@lucide/svelte/icons/layout-grid";
import LibraryBig from "@lucide/svelte/icons/library-big";
import PenLine from "@lucide/svelte/icons/pen-line";
import ScrollText from "@lucide/svelte/icons/scroll-text";
import Telescope from "@lucide/svelte/icons/telescope";
import type { Component } from "svelte";

import Build from "../build/Build.svelte";
import Compare from "../compare/Compare.svelte";
import Explore from "../explore/Explore.svelte";
import Library from "../library/Library.svelte";
import Rehearse from "../rehearse/Rehearse.svelte";
import Script from "../script/Script.svelte";
import Stage from "../stage/Stage.svelte";
import type { Icon } from "../ui/icon";
import Write from "../write/Write.svelte";
import type { WorkspaceId } from "./navigation.svelte";

export interface Workspace {
  title: string;
  /** What an author comes here to ask. */
  question: string;
  icon: Icon;
  view: Component;
}

export const workspaces: Record<WorkspaceId, Workspace> = {
  write: { title: "Write", question: "Is my code right?", icon: PenLine, view: Write },
  build: {
    title: "Build",
    question: "How do I make a character without code?",
    icon: Layers,
    view: Build,
  },
  script: {
    title: "Script",
    question: "What do they say, and who are they?",
    icon: ScrollText,
    view: Script,
  },
  rehearse: {
    title: "Rehearse",
    question: "How do I teach by showing?",
    icon: Clapperboard,
    view: Rehearse,
  },
  stage: { title: "Stage", question: "What is happening, and why?", icon: Drama, view: Stage },
  compare: {
    title: "Compare",
    question: "What changes if I change this?",
    icon: LayoutGrid,
    view: Compare,
  },
  explore: {
    title: "Explore",
    question: "What can happen that I haven't seen?",
    icon: Telescope,
    view: Explore,
  },
  library: { title: "Library", question: "What can I reuse?", icon: LibraryBig, view: Library },
};
