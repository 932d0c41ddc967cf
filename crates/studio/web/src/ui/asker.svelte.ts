/** One question at a time, which the picker shows. */

import type { Aim } from "../scene/aim";

export interface Option<Value> {
  label: string;
  value: Value;
  group?: string;
  detail?: string;
}

export interface Question<Value> {
  title: string;
  options: Option<Value>[];
  /** Makes an answer of what is typed, or says what is wrong with it. */
  typed?: (text: string) => Option<Value> | string;
  /** What is typed at first. */
  text?: string;
  /** Lets the map answer it. */
  aim?: Omit<Aim, "onpick"> & { pick: (...at: Parameters<Aim["onpick"]>) => Value | undefined };
}

export class Asker {
  question = $state.raw<Question<unknown>>();
  /** The control that began the questions. */
  anchor: Element | null = null;
  #resolve?: (value: unknown) => void;

  readonly aim = $derived.by((): Aim | undefined => {
    const aim = this.question?.aim;
    const onpick: Aim["onpick"] = (at, slack) => {
      const value = aim?.pick(at, slack);
      if (value !== undefined) this.answer(value);
    };
    return aim && { ...aim, onpick };
  });

  /** It asks nothing until the last edit shows. */
  constructor(readonly settled: () => Promise<unknown>) {}

  /** Resolves to undefined if the author gives up. */
  async ask<Value>(question: Question<Value>): Promise<Value | undefined> {
    await this.settled();
    this.answer(undefined);
    this.question = question;
    return (await new Promise<unknown>((resolve) => (this.#resolve = resolve))) as
      Value | undefined;
  }

  /** For the clicks in a panel, so that a question opens beside what was clicked. */
  readonly noteAnchor = ({ target }: MouseEvent): void => {
    const control = target instanceof Element ? target.closest("button") : null;
    if (control && !control.closest("dialog, [role=dialog]")) this.anchor = control;
  };

  answer(value: unknown): void {
    const resolve = this.#resolve;
    if (!resolve) return;
    [this.question, this.#resolve] = [undefined, undefined];
    if (this.anchor instanceof HTMLElement) this.anchor.focus();
    resolve(value);
  }
}
