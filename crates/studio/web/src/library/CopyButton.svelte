<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";

  import { toast } from "../shell/toasts.svelte";
  import Button from "../ui/Button.svelte";

  let { label, text }: { label: string; text: string } = $props();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      const [first, ...rest] = text.split("\n");
      toast(`copied ${first}${rest.length > 0 ? " …" : ""}`);
    } catch {
      toast("the browser does not let this page copy; select the text instead", "danger");
    }
  }
</script>

<Button {label} icon={Copy} look="icon" small onclick={copy} />
