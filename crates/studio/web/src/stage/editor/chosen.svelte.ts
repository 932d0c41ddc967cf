import type { FoundBehavior } from "../../protocol";

/** While the dialog that runs a behavior is open, that behavior in each character that has it. */
export const chosen = $state<{ behaviors?: FoundBehavior[] }>({});
