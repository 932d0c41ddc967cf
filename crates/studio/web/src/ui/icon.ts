import type { LucideProps } from "@lucide/svelte";
import type { Component } from "svelte";

export type Icon = Component<LucideProps>;

/** A pair of colours in theme.css: a text colour and its tint. */
export type Tone = "accent" | "good" | "warning" | "danger" | "teal" | "plum";
