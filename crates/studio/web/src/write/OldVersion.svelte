<!-- A text that some run still has, although the file has been edited since. -->
<script lang="ts">
  import { Text } from "@codemirror/state";
  import { EditorView } from "@codemirror/view";
  import { untrack } from "svelte";

  import { reporting } from "../shell/toasts.svelte";
  import { stageExtensions } from "../stage/editor";
  import Banner from "../ui/Banner.svelte";
  import Button from "../ui/Button.svelte";
  import { differences } from "./differences";
  import { load } from "./documents.svelte";
  import { rangeOf, reveal, stretchOf } from "./editor/reveal";
  import { readOnly, viewing } from "./editor/setup";
  import { type Stretch, tabs } from "./tabs.svelte";

  let { path, text, stretch }: { path: string; text: string; stretch: Stretch } = $props();

  function open(parent: HTMLElement): () => void {
    const [doc, shown, file] = [text, stretch, path];
    return untrack(() => {
      const label = `${file}, as it was`;
      const extensions = [stageExtensions(file), viewing(file, label), readOnly];
      const view = new EditorView({ parent, doc, extensions });
      reveal(view, shown);
      return () => view.destroy();
    });
  }

  async function goToPresent(): Promise<void> {
    const present = (await load(path)).text;
    const changes = differences(text, String(present));
    const { from, to } = rangeOf(Text.of(text.split("\n")), stretch);
    const start = changes.mapPos(from, 1);
    tabs.show(path, stretchOf(present, start, Math.max(start, changes.mapPos(to, -1))));
  }
</script>

<Banner tone="accent">
  This is the text as it ran then. The file has been edited since.
  {#snippet actions()}
    <Button label="Go to the present text" small onclick={() => reporting(goToPresent())} />
  {/snippet}
</Banner>
<div {@attach open}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
