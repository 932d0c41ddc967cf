/** The card that is being dragged, and where it would land. */

import type { CardAt } from "../protocol";
import type { Desk } from "./desk.svelte";
import { gripId, move } from "./moves";

class Dragging {
  from = $state.raw<CardAt>();
  #to = $state.raw<CardAt>();

  isOver(at: CardAt): boolean {
    return this.#to !== undefined && gripId(this.#to) === gripId(at);
  }

  hover(event: DragEvent, to: CardAt): void {
    const { from } = this;
    if (!from || gripId(to).startsWith(`${gripId(from)}-`)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#to = to;
  }

  drop(event: DragEvent, desk: Desk): void {
    event.preventDefault();
    if (this.from && this.#to) void move(desk, this.from, this.#to);
    this.end();
  }

  end(): void {
    [this.from, this.#to] = [undefined, undefined];
  }
}

export const dragging = new Dragging();
