/** Which files the editor has open, and where in one it should go next. */

import { navigation } from "../shell/navigation.svelte";

/** Lines count from 1, and columns from 0 in UTF-16 units. */
export interface Stretch {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

class Tabs {
  paths = $state.raw<string[]>([]);
  active = $state<string | null>(null);
  /** What the active file's editor has yet to show, and whether to take the focus. */
  target = $state.raw<{ stretch?: Stretch; takesFocus: boolean } | null>(null);
  /** A text of the active file that some run still has, shown instead of the present one. */
  old = $state.raw<{ text: string; stretch: Stretch } | null>(null);

  show(path: string, stretch?: Stretch, takesFocus = true): void {
    if (!this.paths.includes(path)) this.paths = [...this.paths, path];
    [this.active, this.old, this.target] = [path, null, { stretch, takesFocus }];
    navigation.workspace = "write";
  }

  close(path: string): void {
    const index = this.paths.indexOf(path);
    this.paths = this.paths.filter((it) => it !== path);
    if (this.active !== path) return;
    [this.active, this.old] = [this.paths[index] ?? this.paths.at(-1) ?? null, null];
  }

  rename(from: string, to: string): void {
    this.paths = this.paths.filter((it) => it !== to).map((it) => (it === from ? to : it));
    if (this.active === from) this.active = to;
  }

  reset(paths: string[], active: string | null): void {
    [this.paths, this.active, this.old, this.target] = [paths, active, null, null];
  }
}

export const tabs = new Tabs();

export function startOf(line: number): Stretch {
  return { line, column: 0, end_line: line, end_column: 0 };
}
