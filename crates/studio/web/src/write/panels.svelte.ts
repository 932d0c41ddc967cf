/** What the panels around the editor show. It outlasts a visit to another workspace. */

import type { TextQuery } from "../protocol";
import type { Menu } from "../ui/menu";
import type { Stretch } from "./tabs.svelte";

/** A stretch of a file, and its line's text before, in and after it. */
export interface Hit {
  path: string;
  stretch: Stretch;
  excerpt: [string, string, string];
}

/** A dialog that asks for one line. */
export interface Prompt {
  title: string;
  label: string;
  value: string;
  /** The part of the value to select, if not all. */
  selected?: [number, number];
  hint?: string;
  verb: string;
  /** A refusal is shown in the dialog, which then stays. */
  submit: (value: string) => Promise<void>;
}

class Panels {
  side = $state<"files" | "search">("files");
  bottom = $state<"problems" | "references">("problems");
  query = $state<TextQuery>({
    pattern: "",
    is_regex: false,
    matches_case: false,
    is_whole_word: false,
  });
  replacement = $state("");
  /** Whether the search field has yet to take the focus. */
  wantsSearch = $state(false);
  references = $state.raw<{ title: string; hits: Hit[] } | null>(null);
  prompt = $state.raw<Prompt | null>(null);
  menu = $state.raw<Menu | null>(null);
}

export const panels = new Panels();
