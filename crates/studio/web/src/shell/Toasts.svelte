<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import X from "@lucide/svelte/icons/x";

  import Button from "../ui/Button.svelte";
  import { dismiss, toasts } from "./toasts.svelte";
</script>

<div class="toasts" role="status" aria-label="Messages">
  {#each toasts() as toast (toast)}
    {const Icon = $derived(toast.tone === "good" ? CircleCheck : CircleAlert)}
    <div class="toast">
      <Icon size={16} color="var(--{toast.tone})" />
      <p>
        {#each toast.text.split(/`([^`]+)`/) as part, index (index)}{#if index % 2}<code>
              {part}
            </code>{:else}{part}{/if}{/each}
      </p>
      {#if toast.action}
        <Button
          label={toast.action.label}
          onclick={() => {
            toast.action?.run();
            dismiss(toast);
          }}
        />
      {/if}
      <Button label="Dismiss" icon={X} look="icon" onclick={() => dismiss(toast)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    bottom: 20px;
    left: 50%;
    z-index: 20;
    display: grid;
    justify-items: center;
    gap: 8px;
    translate: -50%;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: 10px;
    max-width: 620px;
    padding: 6px 6px 6px 14px;
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  p {
    max-height: 40vh;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
