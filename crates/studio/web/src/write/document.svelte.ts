/** One file's text in this tab, and how it gets to the server and back. */

import { Annotation, type ChangeSet, Text, type TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

import type { DocumentText } from "../protocol";
import { call, Disconnection, Refusal } from "../shell/connection.svelte";
import { differences } from "./differences";
import { type Edit, history } from "./history.svelte";
import { baseName, listed, projectId } from "./listing";
import { forget, keep, TAB, type Unsent } from "./outbox";

/** Marks a transaction whose changes the document has already. */
export const fromDocument = Annotation.define<true>();

export class Document {
  path = $state("");
  text = $state.raw(Text.empty);
  /** Who has the latest edit, until the server has it safely. */
  keeper = $state<"browser" | "nobody" | null>(null);
  /** Why the server would not take the latest edit. */
  refusal = $state<string | null>(null);
  readonly isReadOnly: boolean;
  /** The editor that shows it. */
  view: EditorView | null = null;

  readonly #project = projectId();
  /** The last text that this tab and the server both had. */
  #agreed: { text: Text; version: string };
  /** A text that was sent, and not answered. */
  #sent: Text | null = null;
  #syncing: Promise<void> | null = null;

  constructor(path: string, file: DocumentText) {
    this.path = path;
    this.text = Text.of(file.text.split("\n"));
    this.isReadOnly = file.is_read_only;
    this.#agreed = { text: this.text, version: file.version };
  }

  /** Of the last text that the server is known to have had. */
  get version(): string {
    return this.#agreed.version;
  }

  get unsent(): Unsent {
    const isDistinct = this.#sent && this.#sent !== this.text;
    const texts = (isDistinct ? [this.#sent, this.text] : [this.text]).map(String);
    return { project: this.#project, path: this.path, base: this.version, texts };
  }

  /** Changes the text and sends it. The caller puts the edit into the history. */
  change(changes: ChangeSet, options: Pick<TransactionSpec, "selection"> = {}): Edit {
    const edit = this.#apply(changes, options);
    this.#send();
    return edit;
  }

  /** The same for a change that its editor has made. */
  follow(changes: ChangeSet, text: Text): Edit {
    const edit = { document: this, forward: changes, backward: changes.invert(this.text) };
    this.text = text;
    this.#send();
    return edit;
  }

  /** Sends what the server lacks, and takes in what this tab lacks. It never rejects a refusal. */
  sync(): Promise<void> {
    if (this.isReadOnly) return Promise.resolve();
    return (this.#syncing ??= this.#exchange());
  }

  #send(): void {
    this.#stash();
    void this.sync();
  }

  #stash(): void {
    this.keeper = keep(this.unsent) ? "browser" : "nobody";
  }

  #apply(changes: ChangeSet, { selection }: Pick<TransactionSpec, "selection"> = {}): Edit {
    const edit = { document: this, forward: changes, backward: changes.invert(this.text) };
    this.text = changes.apply(this.text);
    const annotations = fromDocument.of(true);
    this.view?.dispatch({ changes, selection, scrollIntoView: !!selection, annotations });
    return edit;
  }

  async #exchange(): Promise<void> {
    await Promise.resolve();
    try {
      // News may be older than an answer, so each version that it names is asked about once.
      let [asked, isSafe]: [string | undefined, boolean] = [undefined, false];
      while (this.#project === projectId()) {
        const file = listed(this.path);
        if (this.#sent || this.text !== this.#agreed.text) {
          isSafe = await this.#push();
        } else if (file && file.version !== this.version && file.version !== asked) {
          asked = file.version;
          await this.#pull(this.text);
        } else {
          if (this.keeper && (isSafe || file?.is_saved)) this.#release();
          break;
        }
      }
      this.refusal = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.keeper && !(error instanceof Disconnection)) this.refusal = error.message;
    } finally {
      this.#syncing = null;
    }
  }

  async #push(): Promise<boolean> {
    const text = (this.#sent ??= this.text);
    const [project, path, base] = [this.#project, this.path, this.version];
    const receipt = await call("EditFile", { project, tab: TAB, path, base, text: String(text) });
    this.#sent = null;
    // Without a version, the server keeps the text as a rival of its own.
    if (receipt.version === null) await this.#pull(text);
    else this.#agreed = { text, version: receipt.version };
    if (this.text !== this.#agreed.text) {
      this.#sent = this.text;
      this.#stash();
    }
    return receipt.is_drafted;
  }

  /** Takes the server's text, unless this one is no longer `known`, which the server has had. */
  async #pull(known: Text): Promise<void> {
    const { text, version } = await call("ReadFile", { path: this.path });
    if (this.text !== known) return;
    const changes = differences(String(known), text);
    if (!changes.empty) {
      const label = `an outside change to ${baseName(this.path)}`;
      history.record({ label, edits: [this.#apply(changes)] });
    }
    this.#agreed = { text: this.text, version };
  }

  #release(): void {
    forget(this.#project, this.path);
    this.keeper = null;
  }
}
