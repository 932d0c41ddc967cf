<script lang="ts">
  import Command from "@lucide/svelte/icons/command";
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";

  import Button from "../ui/Button.svelte";
  import { offerCommands, spell } from "./commands.svelte";
  import { navigation, WORKSPACES } from "./navigation.svelte";
  import { switchTheme, theme } from "./theme.svelte";
  import { workspaces } from "./workspaces";

  let { onpalette }: { onpalette: () => void } = $props();

  offerCommands(() =>
    WORKSPACES.map((id, index) => ({
      title: `Go to ${workspaces[id].title}`,
      detail: workspaces[id].question,
      keys: `Alt+${index + 1}`,
      run: () => (navigation.workspace = id),
    })),
  );
</script>

<nav aria-label="Workspaces">
  {#each WORKSPACES as id, index (id)}
    {const workspace = $derived(workspaces[id])}
    <button
      aria-current={navigation.workspace === id ? "page" : undefined}
      title="{workspace.question} ({spell(`Alt+${index + 1}`)})"
      onclick={() => (navigation.workspace = id)}
    >
      <workspace.icon size={19} strokeWidth={1.75} />
      {workspace.title}
    </button>
  {/each}
  <span class="spacer"></span>
  <Button label="Command palette" keys="Mod+k" icon={Command} look="icon" onclick={onpalette} />
  <Button
    label={theme() === "dark" ? "Light theme" : "Dark theme"}
    icon={theme() === "dark" ? Sun : Moon}
    look="icon"
    onclick={switchTheme}
  />
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 4px;
    padding: 2px 0 10px;
  }

  button {
    display: grid;
    justify-items: center;
    gap: 3px;
    width: 56px;
    padding: 8px 0 6px;
    border-radius: 8px;
    color: var(--muted);
    font-size: 11px;
    font-weight: 500;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-current] {
    background: var(--accent-tint);
    color: var(--accent);
  }
</style>
