import { MediaQuery } from "svelte/reactivity";

import { preference } from "./preferences.svelte";

export type Theme = "light" | "dark";

const system = new MediaQuery("prefers-color-scheme: dark");
const chosen = preference<Theme | "system">("theme", "system");

function systemTheme(): Theme {
  return system.current ? "dark" : "light";
}

export function theme(): Theme {
  return chosen.value === "system" ? systemTheme() : chosen.value;
}

/** Going back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = theme() === "dark" ? "light" : "dark";
  chosen.value = next === systemTheme() ? "system" : next;
}

/** The value of a colour in theme.css, such as `accent`, for a canvas. It subscribes to the theme. */
export function color(name: string): string {
  document.documentElement.dataset.theme = theme();
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
