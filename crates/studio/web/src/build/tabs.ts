import type { SettingView } from "../protocol";
import type { Desk } from "./desk.svelte";

export const TABS = [
  {
    id: "spatial",
    title: "Spatial",
    about: "The highest layer whose condition holds is the one that acts.",
  },
  {
    id: "tactical",
    title: "Tactical",
    about: "Under duress, these layers take the place of the spatial ones.",
  },
  {
    id: "properties",
    title: "Properties",
    about: "Its body, senses and temperament.",
    verb: "Add a property",
  },
  {
    id: "discourse",
    title: "Discourse",
    about: "What it says, asks and answers. A layer such as “question them” puts that to use.",
    verb: "Add something to say",
  },
  {
    id: "cultural",
    title: "Cultural",
    about: "Where it comes from, what it values, and what it expects of others.",
    verb: "Add to its culture",
  },
] as const;

export type TabId = (typeof TABS)[number]["id"];

/** Whatever is on no menu counts as a property. */
export function settingsOf(desk: Desk, tab: string): (SettingView & { index: number })[] {
  const tabOf = ({ call }: SettingView) => {
    const role = call && desk.entryOf(call)?.role;
    return role?.kind === "Setting" ? role.tab : "properties";
  };
  const all = desk.sheet?.settings.map((it, index) => ({ ...it, index })) ?? [];
  return all.filter((it) => tabOf(it) === tab);
}
