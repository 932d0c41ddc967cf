import type { Field } from "../protocol";

/** A field's value as a take has it. */
export function literal(field: Field, value = field.value): string {
  return field.control.kind === "Text" ? JSON.stringify(value) : value;
}

/** The same for reading: a choice by its label. */
export function shownValue({ control }: Field, value: string): string {
  if (control.kind === "Text") return JSON.stringify(value);
  if (control.kind !== "Choice") return value;
  return control.options.find((it) => it.value === value)?.label ?? value;
}
