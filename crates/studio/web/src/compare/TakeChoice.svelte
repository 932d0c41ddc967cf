<script lang="ts">
  import type { InstanceTake } from "../protocol";
  import { attempt } from "../shell/toasts.svelte";
  import { takeName, takePaths } from "../stage/takes/takes.svelte";

  let { take, onchange }: { take: InstanceTake; onchange: (take: InstanceTake) => unknown } =
    $props();

  async function choose(value: string): Promise<void> {
    const file: InstanceTake = value === "None" ? { kind: value } : { kind: "File", path: value };
    const chosen = value === "Stage" ? await attempt("CaptureStage", {}) : file;
    if (chosen) onchange(chosen);
  }
</script>

<select
  aria-label="Take to play"
  value={take.kind === "File" ? take.path : take.kind}
  onchange={(event) => choose(event.currentTarget.value)}
>
  <option value="None">No take</option>
  <option value="Stage">The stage's run</option>
  {#each takePaths() as path (path)}<option value={path}>{takeName(path)}</option>{/each}
</select>
