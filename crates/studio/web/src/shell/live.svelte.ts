import { untrack } from "svelte";

import type { Calls } from "../protocol";
import { type Answer, call, connection, Refusal, type With } from "./connection.svelte";

export interface Live<Value> {
  /** The latest answer. It stays while the next is on its way. */
  readonly value: Value | undefined;
  /** Why the latest call was refused, if it was. */
  readonly refusal: string | undefined;
}

/**
 * Keeps a call's answer up to date while a component is shown.
 *
 * It asks again when `fields` or `revision` change, with one call under way at most and one a
 * frame. While `fields` gives null there is no value.
 */
export function live<Name extends keyof Calls>(
  name: Name,
  fields: () => With<Name> | null,
  revision: () => unknown = () => 0,
): Live<Answer<Name>> {
  let value = $state.raw<Answer<Name>>();
  let refusal = $state<string>();
  let [isAsking, isStale] = [false, false];
  const question = $derived(JSON.stringify(fields()));
  const version = $derived(revision());

  async function refresh(): Promise<void> {
    isAsking = true;
    while (isStale) {
      isStale = false;
      const asked = JSON.parse(question) as With<Name> | null;
      try {
        [value, refusal] = [asked === null ? undefined : await call(name, asked), undefined];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        [value, refusal] = [undefined, error.message];
      }
      if (isStale) await new Promise(requestAnimationFrame);
    }
    isAsking = false;
  }

  $effect(() => {
    void [question, version];
    if (connection.status !== "open") return;
    isStale = true;
    if (!isAsking) void untrack(refresh);
    return () => (isStale = false);
  });

  return {
    get value() {
      return value;
    },
    get refusal() {
      return refusal;
    },
  };
}
