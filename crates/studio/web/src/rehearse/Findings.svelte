<!-- What has been learned, what is in doubt, and which rehearsals would not go so unprompted. -->
<script lang="ts">
  import type { QuestionCard, RehearsalMoment, Rehearsals } from "../protocol";
  import Badge from "../ui/Badge.svelte";
  import Button from "../ui/Button.svelte";
  import Tabs from "../ui/Tabs.svelte";
  import { type Director, titleOf } from "./director.svelte";
  import Lesson from "./Lesson.svelte";
  import Moments from "./Moments.svelte";
  import { askProperty, askValue, spell } from "./prompts";

  let { director, view }: { director: Director; view: Rehearsals } = $props();
  let active = $state<"lessons" | "questions" | "tests">("lessons");
  const offered = $derived(view.lessons.filter((it) => it.standing === "offered"));
  const failing = $derived(view.results.filter((it) => it.departures.length > 0));

  /** Gives both subjects a property, each just before its moment. */
  async function distinguish({ subjects, moments }: QuestionCard): Promise<void> {
    const name = await askProperty(director, "Which property was different?");
    if (name === undefined) return;
    const additions: [RehearsalMoment, string][] = [];
    for (const [index, moment] of moments.entries()) {
      const value = await askValue(
        director,
        `What was ${subjects?.[index]}'s ${name} in ${titleOf(moment.path)}?`,
      );
      if (value === undefined) return;
      additions.push([
        moment,
        `at ${moment.tick - 1} ${JSON.stringify(subjects?.[index])} has ${spell(name)} = ${value}`,
      ]);
    }
    const edit = (path: string) => (text: string) => {
      const above = (line: number) =>
        additions.filter(([it]) => it.path === path && it.line === line).map((it) => it[1]);
      return text
        .split("\n")
        .flatMap((it, index) => [...above(index + 1), it])
        .join("\n");
    };
    const edits = Object.fromEntries(moments.map(({ path }) => [path, edit(path)]));
    await director.run(() => director.edit(edits, `telling two moments apart by ${name}`));
  }
</script>

<Tabs
  label="What comes of it"
  tabs={[
    { id: "lessons", title: "Lessons", count: offered.length, tone: "accent" },
    { id: "questions", title: "Questions", count: view.questions.length, tone: "warning" },
    { id: "tests", title: "Tests", count: failing.length, tone: "danger" },
  ]}
  bind:active
>
  {#snippet actions()}
    {#if active === "lessons" && offered.length > 1}
      <Button
        label="Accept all"
        small
        onclick={() => director.run(() => director.accept(offered))}
      />
    {/if}
  {/snippet}
  <div class="cards">
    {#if active === "lessons"}
      {#each [...offered, ...view.lessons.filter((it) => !offered.includes(it))] as lesson (`${lesson.role} ${lesson.key}`)}
        <Lesson {director} {lesson} />
      {:else}
        <p class="muted">Give an order, and what it teaches shows here.</p>
      {/each}
    {:else if active === "questions"}
      {#each view.questions as question, index (index)}
        {const { who, text, moments, subjects, proposal } = $derived(question)}
        <article aria-label="Question of {who}">
          <span class="caption">{who} asks</span>
          <p>{text}</p>
          <Moments {director} {moments} />
          {#if proposal}
            <div>
              <Button
                label="Rehearse that"
                small
                onclick={() => director.run(() => director.create("proposed", proposal))}
              />
            </div>
          {:else if subjects}
            <div>
              <Button label="Say what was different…" small onclick={() => distinguish(question)} />
            </div>
          {/if}
        </article>
      {:else}
        <p class="muted">Nobody is in doubt.</p>
      {/each}
    {:else}
      <p class="muted">
        Each rehearsal without your orders, with the lessons that you have not rejected.
      </p>
      {#each view.results as { path, departures } (path)}
        <article aria-label={titleOf(path)}>
          <header>
            <button class="link clipped spacer" onclick={() => director.open(path)}>
              {titleOf(path)}
            </button>
            <Badge
              text={departures.length === 0 ? "the same" : "differs"}
              tone={departures.length === 0 ? "good" : "danger"}
            />
          </header>
          {#if departures.length > 0}
            <Moments
              {director}
              moments={departures.map(([it, instead]) => ({
                ...it,
                text: `${it.text}. Unprompted, ${instead}`,
              }))}
            />
          {/if}
        </article>
      {/each}
    {/if}
  </div>
</Tabs>

<style>
  .cards {
    flex: 1;
    padding: 10px 12px;
    overflow-y: auto;
  }

  .cards > :global(article) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    margin-bottom: 8px;
    padding: 8px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    overflow-wrap: anywhere;
  }

  .cards > p {
    margin-bottom: 8px;
  }

  header {
    display: flex;
    align-items: center;
  }
</style>
