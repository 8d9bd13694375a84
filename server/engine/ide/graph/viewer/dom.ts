import type { Markup } from '../drawing/markup.ts';

type Child = Node | string | false | undefined;

export function svgOf({ tag, attributes, children }: Markup): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(typeof child === 'string' ? child : svgOf(child));
  return made;
}

/** Strings become text nodes. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  look: string,
  children: readonly Child[] = [],
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (look) made.className = look;
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(look: string, text: string, act: () => void, title?: string): HTMLButtonElement {
  const made = html('button', look, [text]);
  if (title) made.title = made.ariaLabel = title;
  made.addEventListener('click', act);
  return made;
}
