export interface MenuItem {
  title: string;
  keys?: string;
  /** Begins a group. */
  isApart?: boolean;
  run: () => unknown;
}

export interface Menu {
  label: string;
  x: number;
  y: number;
  items: MenuItem[];
}
