/** An element. Strings among its children are text: neither a file nor the page ever parses them as markup. */
export interface Markup {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly children: readonly (Markup | string)[];
}

export function element(tag: string, attributes: Markup['attributes'], ...children: Markup['children']): Markup {
  return { tag, attributes, children };
}

/** XML has no way to write the last three sorts of character. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n]|\p{Cs}|[\uFFFE\uFFFF]/gu, '\uFFFD');
}

export function markupText(markup: Markup | string): string {
  if (typeof markup === 'string') return escapeMarkup(markup);
  const attributes = Object.entries(markup.attributes).map(([name, value]) => ` ${name}="${escapeMarkup(`${value}`)}"`);
  const end = markup.tag === 'g' ? '\n' : '';
  return `<${markup.tag}${attributes.join('')}>${markup.children.map(markupText).join('')}</${markup.tag}>${end}`;
}
