<!-- The first screen, while no project is open. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";

  import icon from "../icon.svg";
  import { offerCommands } from "../shell/commands.svelte";
  import { call, news } from "../shell/connection.svelte";
  import { live } from "../shell/live.svelte";
  import { navigation, type WorkspaceId } from "../shell/navigation.svelte";
  import { reporting } from "../shell/toasts.svelte";
  import Banner from "../ui/Banner.svelte";
  import ExampleCard from "./ExampleCard.svelte";
  import NewProject from "./NewProject.svelte";

  /** Another program may have changed the folder while the window was in the background. */
  let returns = $state(0);
  let isOpening = $state(false);

  const offer = live(
    "ShowWelcome",
    () => ({}),
    () => `${news("LibraryRevision")?.revision} ${returns}`,
  );

  /** A second click must not make a second project. */
  async function open(workspace: WorkspaceId, work: () => Promise<unknown>): Promise<void> {
    if (isOpening) return;
    [isOpening, navigation.workspace] = [true, workspace];
    await reporting(work());
    isOpening = false;
  }

  const openExample = (name: string) => open("stage", () => call("OpenExample", { name }));
  const openProject = (folder: string) =>
    open("stage", () => call("OpenListedProject", { folder }));
  const create = (name: string | null, template: string) =>
    open("write", () => call("CreateProject", { name, template }));

  offerCommands(() => [
    ...(offer.value?.projects ?? []).map(({ folder, title }) => ({
      title: `Open ${folder}`,
      detail: title ?? undefined,
      run: () => openProject(folder),
    })),
    ...(offer.value?.examples ?? []).map(({ name, title }) => ({
      title: `Open the example ${title}`,
      run: () => openExample(name),
    })),
  ]);
</script>

<svelte:window onfocus={() => returns++} />

<main aria-label="Welcome" aria-busy={isOpening}>
  <div class="sheet">
    <header>
      <img src={icon} alt="" width="44" height="44" />
      <div>
        <h1>ENABL studio</h1>
        <p class="muted">Write characters, watch them play, and ask them why.</p>
      </div>
    </header>

    {#if offer.value}
      {const { home, examples, projects } = $derived(offer.value)}
      <section aria-labelledby="examples">
        <h2 id="examples">Start from an example</h2>
        <p class="muted">You get a copy of your own, in a new folder.</p>
        <div class="examples">
          {#each examples as example (example.name)}
            <ExampleCard {example} onopen={() => openExample(example.name)} />
          {/each}
        </div>
      </section>

      <div class="side">
        <section aria-labelledby="new">
          <h2 id="new">New project</h2>
          <p class="muted clipped" title={home}>In {home}</p>
          <NewProject offer={offer.value} oncreate={create} />
        </section>

        {#if projects.length > 0}
          <section aria-labelledby="projects">
            <h2 id="projects">Your projects</h2>
            <div class="projects">
              {#each projects as { folder, title } (folder)}
                <button onclick={() => openProject(folder)}>
                  <Folder size={15} color="var(--muted)" />
                  <strong class="clipped">{folder}</strong>
                  {#if title !== folder}<span class="muted clipped spacer">{title}</span>{/if}
                </button>
              {/each}
            </div>
          </section>
        {/if}
      </div>
    {:else if offer.refusal}
      <Banner tone="danger">{offer.refusal}</Banner>
    {/if}
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
    padding: 28px 32px;
    overflow: auto;
  }

  .sheet {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 340px;
    gap: 28px 36px;
    width: min(1040px, 100%);
    margin: auto;
  }

  @media (width < 860px) {
    .sheet {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  header {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 16px;
    font-size: 14px;
  }

  h1 {
    font-size: 22px;
    font-weight: 650;
    line-height: 1.25;
    letter-spacing: -0.02em;
  }

  h2 {
    font-size: 15px;
    font-weight: 600;
  }

  .examples {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 14px;
    margin-top: 12px;
  }

  .side {
    display: flex;
    flex-direction: column;
    gap: 20px;
  }

  .projects {
    max-height: 172px;
    margin-top: 8px;
    padding: 5px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
  }

  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: 32px;
    padding: 0 10px;
    border-radius: 8px;
  }

  button:hover {
    background: var(--hover);
  }

  strong {
    font-weight: 500;
  }
</style>
