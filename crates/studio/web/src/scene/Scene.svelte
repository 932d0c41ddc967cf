<!-- The shared run's scene, to watch, to play in and to edit. -->
<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";
  import Maximize from "@lucide/svelte/icons/maximize";
  import Minus from "@lucide/svelte/icons/minus";
  import PencilRuler from "@lucide/svelte/icons/pencil-ruler";
  import Plus from "@lucide/svelte/icons/plus";
  import { untrack } from "svelte";

  import type { OverlayKind, Scenery } from "../protocol";
  import { offerCommands } from "../shell/commands.svelte";
  import { news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { navigation } from "../shell/navigation.svelte";
  import { preference } from "../shell/preferences.svelte";
  import { revision } from "../stage/run.svelte";
  import Button from "../ui/Button.svelte";
  import ContextMenu from "../ui/ContextMenu.svelte";
  import type { Menu } from "../ui/menu";
  import { type Aim, AIM_SLACK, paintAim } from "./aim";
  import { Camera } from "./camera.svelte";
  import { Drafting } from "./edit/drafting.svelte";
  import Editing from "./edit/Editing.svelte";
  import Tools from "./edit/Tools.svelte";
  import type { Xy } from "./geometry";
  import { playerChoices } from "./menu";
  import Overlays from "./Overlays.svelte";
  import Pad from "./Pad.svelte";
  import { Painter } from "./painter";
  import SceneView from "./SceneView.svelte";

  /** `preview` is the small scene beside the editor, which has no controls. */
  let { preview = false, aim }: { preview?: boolean; aim?: Aim } = $props();

  const [camera, painter] = [new Camera(), new Painter()];
  const drafting = new Drafting(camera);
  const overlays = preference<OverlayKind[]>("overlays", ["Paths"]);
  let known = $state.raw<{ version: string; scenery: Scenery }>();
  let hovered = $state<string | null>(null);
  let menu = $state.raw<Menu>();

  const frame = live(
    "ViewScene",
    () => ({
      known_scenery: known?.version ?? null,
      overlays: preview ? [] : overlays.value,
      selected: navigation.character,
      middle: omitsSome() ? (camera.lens.middle.map(Math.round) as Xy) : null,
    }),
    revision,
  );
  const picture = $derived(frame.value?.picture);
  const isFollowing = $derived(camera.followed !== null);
  const canFollow = $derived(picture?.figures.some((it) => it.name === navigation.character));

  function omitsSome(): boolean {
    return Boolean(frame.value?.picture.omitted);
  }

  $effect.pre(() => {
    const { scenery, scenery_version: version = "" } = frame.value ?? {};
    if (scenery && version !== untrack(() => known?.version)) known = { version, scenery };
  });

  offerCommands(() => [
    { title: "Fit the scene to the view", run: () => camera.fit() },
    ...(preview
      ? []
      : [
          {
            title: drafting.isOn ? "Stop editing the scene" : "Edit the scene",
            run: () => drafting.toggle(),
          },
        ]),
  ]);

  function onhover(pixel: Xy): void {
    if (drafting.isOn) return drafting.hover(pixel);
    hovered = painter.figureAt(pixel) ?? painter.propAt(camera.lens, pixel) ?? null;
  }

  async function onclick(pixel: Xy, { clientX, clientY }: MouseEvent): Promise<void> {
    if (aim) return aim.onpick(camera.lens.toFloor(pixel), AIM_SLACK / camera.lens.scale);
    if (drafting.isOn) return drafting.click(pixel);
    const figure = painter.figureAt(pixel);
    if (figure) navigation.character = figure;
    const name = figure ?? painter.propAt(camera.lens, pixel);
    const items = picture ? await playerChoices(picture, name ?? camera.lens.toFloor(pixel)) : [];
    if (items.length > 0)
      menu = { label: name ?? "The floor", x: clientX + 10, y: clientY + 10, items };
  }
</script>

<section aria-label="Scene">
  {#if !preview}
    <div class="toolbar">
      {#if drafting.isOn}
        <Tools {drafting} />
      {:else if known?.scenery.has_bodies}
        <Overlays bind:shown={overlays.value} influences={frame.value?.overlays.influences ?? []} />
      {:else}
        <span class="muted clipped">This scene has no floor, so its cast stands in a line.</span>
      {/if}
      <span class="spacer"></span>
      {#if picture?.omitted}<span class="muted clipped">
          {picture.omitted} further off are not drawn
        </span>{/if}
      <Button
        label="Follow the selected character"
        icon={Crosshair}
        look="icon"
        small
        pressed={isFollowing}
        disabled={!isFollowing && !canFollow}
        onclick={() => (camera.followed = isFollowing ? null : navigation.character)}
      />
      <Button
        label="Zoom out"
        icon={Minus}
        look="icon"
        small
        onclick={() => camera.zoom(1 / 1.4)}
      />
      <Button label="Zoom in" icon={Plus} look="icon" small onclick={() => camera.zoom(1.4)} />
      <Button
        label="Fit the scene"
        icon={Maximize}
        look="icon"
        small
        onclick={() => camera.fit()}
      />
      <Button
        label={drafting.isOn ? "Done" : "Edit"}
        icon={drafting.isOn ? undefined : PencilRuler}
        look={drafting.isOn ? "primary" : "plain"}
        small
        onclick={() => drafting.toggle()}
      />
    </div>
  {/if}
  <div class="floor">
    {#if known && picture}
      <Pad
        {camera}
        label={drafting.isOn
          ? "The floor plan. Arrows move what is selected."
          : "The floor. Arrows pan, plus and minus zoom."}
        cursor={aim
          ? "crosshair"
          : drafting.isOn
            ? drafting.cursor
            : hovered
              ? "pointer"
              : "default"}
        {onhover}
        {onclick}
        ondrag={(pixel) => (drafting.isOn ? drafting.drag(pixel) : undefined)}
        ondblclick={(pixel) => drafting.isOn && drafting.toggleCorner(pixel)}
        onkey={(event, step) => drafting.isOn && drafting.key(event, step)}
      >
        <SceneView
          scenery={known.scenery}
          {picture}
          compact={preview}
          selected={drafting.isOn ? null : navigation.character}
          {hovered}
          smooth={news("Transport")?.state === "Playing"}
          overlays={frame.value?.overlays}
          {camera}
          {painter}
          paintOver={aim
            ? (brush) => paintAim(brush, aim)
            : drafting.isOn
              ? drafting.painting
              : undefined}
          onselect={(name) => (navigation.character = name)}
        />
      </Pad>
      {#if preview && !camera.isFitted}
        <div class="lens">
          <Button
            label="Fit the scene"
            icon={Maximize}
            look="icon"
            small
            onclick={() => camera.fit()}
          />
        </div>
      {/if}
    {/if}
  </div>
  {#if drafting.isOn}<Editing {drafting} />{/if}
</section>

{#if menu}{#key menu}<ContextMenu {menu} onclose={() => (menu = undefined)} />{/key}{/if}

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .toolbar {
    gap: 2px;
    overflow: hidden;
  }

  .floor {
    position: relative;
    flex: 1;
    min-height: 0;
    background: var(--scene-ground);
  }

  .lens {
    position: absolute;
    right: 8px;
    bottom: 8px;
    display: flex;
    padding: 2px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }
</style>
