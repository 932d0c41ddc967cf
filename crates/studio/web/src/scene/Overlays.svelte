<!-- The switches of the overlays. -->
<script lang="ts">
  import Armchair from "@lucide/svelte/icons/armchair";
  import Eye from "@lucide/svelte/icons/eye";
  import Radar from "@lucide/svelte/icons/radar";
  import Route from "@lucide/svelte/icons/route";

  import type { InfluenceOverlay, OverlayKind } from "../protocol";
  import { offerCommands } from "../shell/commands.svelte";
  import Badge from "../ui/Badge.svelte";
  import Button from "../ui/Button.svelte";
  import { INFLUENCE_TONES } from "./paint/overlays";

  const ICONS = { Sight: Eye, Paths: Route, Affordances: Armchair, Influence: Radar };
  const KINDS = Object.keys(ICONS) as OverlayKind[];

  let {
    shown = $bindable(),
    influences,
  }: { shown: OverlayKind[]; influences: InfluenceOverlay[] } = $props();

  function toggle(kind: OverlayKind): void {
    shown = shown.includes(kind) ? shown.filter((it) => it !== kind) : [...shown, kind];
  }

  offerCommands(() =>
    KINDS.map((kind) => ({
      title: `${shown.includes(kind) ? "Hide" : "Show"} ${kind.toLowerCase()}`,
      detail: "in the scene",
      run: () => toggle(kind),
    })),
  );
</script>

{#each KINDS as kind (kind)}
  <Button
    label={kind}
    icon={ICONS[kind]}
    look="quiet"
    small
    pressed={shown.includes(kind)}
    onclick={() => toggle(kind)}
  />
{/each}
{#each influences as { kind }, index (kind)}<Badge
    text={kind}
    tone={INFLUENCE_TONES[index]}
  />{/each}
