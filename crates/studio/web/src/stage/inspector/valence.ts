/** The name of the theme's colour for an emotion or a mood with this sign. */
export function toneOf(valence: number): "good" | "danger" | "plum" {
  return valence > 0 ? "good" : valence < 0 ? "danger" : "plum";
}
