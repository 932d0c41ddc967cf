/** Small choices that the browser remembers. Without storage they last as long as the page. */

export interface Preference<Value> {
  value: Value;
}

export function preference<Value>(name: string, initial: Value): Preference<Value> {
  const key = `enabl.${name}`;
  let value = $state.raw(stored(key, initial));
  return {
    get value() {
      return value;
    },
    set value(next) {
      value = next;
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch {
        // The storage is full or forbidden, and nothing of worth is lost.
      }
    },
  };
}

function stored<Value>(key: string, initial: Value): Value {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(key) ?? "");
    return typeof value === typeof initial ? (value as Value) : initial;
  } catch {
    return initial;
  }
}
