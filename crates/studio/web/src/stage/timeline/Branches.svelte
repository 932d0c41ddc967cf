<!-- The runs that have been left, each from where it parts from the one that replaced it. -->
<script lang="ts">
  import GitBranch from "@lucide/svelte/icons/git-branch";

  import type { Branch } from "../../protocol";
  import { news } from "../../shell/connection.svelte";
  import { attempt } from "../../shell/toasts.svelte";
  import { takeName } from "../takes/takes.svelte";

  const branches = $derived(news("Playbill")?.branches.toReversed() ?? []);

  function title({ id, take, left_for, ending, ticks }: Branch): string {
    const end = ending ? `ending ${ending}` : `to tick ${ticks - 1}`;
    return `${id}. ${take ? takeName(take) : "Free play"}, ${end}, left for ${left_for}`;
  }
</script>

{#if branches.length > 0}
  <div class="branches" role="group" aria-label="Branches">
    <span class="label muted"><GitBranch size={12} /> Branches</span>
    <ul>
      {#each branches as branch (branch.id)}
        <li>
          <button
            title="Switch to this branch: {title(branch)}"
            style:--at={branch.parts_at}
            style:--end={branch.ticks}
            onclick={() => attempt("SwitchBranch", { id: branch.id })}
          >
            {title(branch)}
          </button>
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .branches {
    display: flex;
    flex: none;
    align-items: start;
    border-bottom: 1px solid var(--line);
  }

  .label {
    display: flex;
    flex: 0 0 var(--label);
    align-items: center;
    gap: 5px;
    padding: 2px 0 0 8px;
  }

  ul {
    flex: 1;
    max-height: 36px;
    margin: 2px 0;
    padding: 0;
    overflow: hidden auto;
    list-style: none;
  }

  li {
    display: flex;
    height: 18px;
    padding: 1px 0;
  }

  button {
    --from: max(var(--at), var(--first));
    min-width: min(100%, (var(--end) - var(--from)) * var(--tick));
    margin-left: min((var(--from) - var(--first)) * var(--tick), 100% - 300px);
    padding: 0 6px;
    overflow: hidden;
    border: 1px dashed var(--plum);
    border-radius: 3px;
    color: var(--plum);
    font-size: 11px;
    line-height: 1;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  button:hover {
    background: var(--plum-tint);
  }
</style>
