<!-- The frame of a module's or an idiom's page: a heading, the text, and the demo beside it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { DemoSubject } from "../protocol";
  import Split from "../ui/Split.svelte";
  import Demo from "./Demo.svelte";

  interface Props {
    subject: DemoSubject;
    hasDemo: boolean;
    badges: Snippet;
    actions: Snippet;
    banners: Snippet;
    children: Snippet;
  }

  let { subject, hasDemo, badges, actions, banners, children }: Props = $props();
</script>

<header>
  <h2 class="clipped">{subject.name}</h2>
  {@render badges()}
  <span class="spacer"></span>
  {@render actions()}
</header>
{@render banners()}

{#snippet text()}
  <!-- What scrolls must be in reach of the keyboard. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <article aria-label={subject.name} tabindex="0"><div>{@render children()}</div></article>
{/snippet}

{#if hasDemo}
  <Split label="the demo" edge="right" size={380}>
    {#snippet pane()}<Demo {subject} />{/snippet}
    {@render text()}
  </Split>
{:else}
  {@render text()}
{/if}

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 52px;
    padding: 0 12px 0 24px;
    border-bottom: 1px solid var(--line);
  }

  h2 {
    margin-right: 4px;
    font-size: 17px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }

  article {
    position: relative;
    flex: 1;
    min-height: 0;
    padding: 20px 24px 40px;
    overflow: hidden auto;
  }

  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 26px;
    max-width: 760px;
  }
</style>
