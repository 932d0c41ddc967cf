/** A doc comment is the author's text, and may hold anything. */

const TAGS = /^(?:p|br|pre|code|em|strong|ul|ol|li|span)$/;

/** The server links to the behaviors that read or write a thing. No other link leads anywhere. */
const PLACE = /^ href="([^"]*#L\d+)"$/;

/** Keeps the shape of a text and the colours of its code. Other markup becomes what it says. */
export function sanitize(html: string): string {
  // No tag but these reaches the parser, so `List<Prop>` stays as it was written.
  return html.replace(/<(\/?)([a-z]+)\b([^<>]*)>|</g, (all, slash, tag, attributes) => {
    if (tag === "a")
      return slash ? "</a>" : `<a data-place="${PLACE.exec(attributes)?.[1] ?? ""}">`;
    if (!tag || !TAGS.test(tag)) return `&lt;${all.slice(1)}`;
    const color = /^ class="code-[a-z]+"$/.test(attributes) ? attributes : "";
    return `<${slash}${tag}${color}>`;
  });
}
