/** Where the author is, and what is selected. All workspaces share both. */

import type { Place } from "../protocol";

export const WORKSPACES = [
  "write",
  "build",
  "script",
  "rehearse",
  "stage",
  "compare",
  "explore",
  "library",
] as const;

export type WorkspaceId = (typeof WORKSPACES)[number];

class Navigation {
  workspace = $state<WorkspaceId>(WORKSPACES.find((it) => `#${it}` === location.hash) ?? "stage");
  /** The name of the selected character. */
  character = $state<string | null>(null);
  /** A place that the editor has yet to show. The editor clears it. */
  pendingPlace = $state.raw<Place | null>(null);
  /** The full name of the module that the library shows. */
  module = $state<string | null>(null);

  showPlace(place: Place): void {
    this.pendingPlace = place;
    this.workspace = "write";
  }

  showModule(name: string): void {
    this.module = name;
    this.workspace = "library";
  }
}

export const navigation = new Navigation();
