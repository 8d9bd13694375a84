import type { Field, FromPage, Rendered, ToPage } from './messages.ts';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void; setState(state: unknown): void };

const editor = acquireVsCodeApi();

/** Strings among the children become text nodes. Nothing here is ever parsed as markup. */
function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const [header, form, notice, text, footer] = [
  html('header'),
  html('form'),
  html('p', 'notice'),
  html('pre'),
  html('footer'),
];
notice.ariaLive = 'polite';
document.body.append(header, form, notice, text, footer);
let fieldsShown = '';

function fieldOf({ name, type, hint, value }: Field): HTMLElement {
  const input = Object.assign(html('textarea'), { value, placeholder: hint, rows: 1, spellcheck: false });
  input.addEventListener('input', () => editor.postMessage({ input: name, value: input.value }));
  return html('label', '', html('span', '', name, ' ', html('small', '', type)), input);
}

function show({ title, size, fields, text: prompt, lists }: Rendered): void {
  header.replaceChildren(html('h1', '', title), html('span', '', size));
  // Building the fields anew would take the cursor out of the one being typed in.
  const look = JSON.stringify([title, fields.map(({ name, type, hint }) => [name, type, hint])]);
  if (look !== fieldsShown) form.replaceChildren(...fields.map(fieldOf));
  fieldsShown = look;
  text.replaceChildren(...prompt.split(/(‹[^‹›\n]*›)/).map((part, at) => (at % 2 ? html('mark', '', part) : part)));
  const all = lists.flatMap(({ links }) => links);
  footer.replaceChildren(
    ...lists.flatMap(({ title: heading, links }) => [
      html('h2', '', heading),
      ...links.map((link) => {
        const button = html('button', '', link.text);
        button.addEventListener('click', () => editor.postMessage({ open: all.indexOf(link) }));
        return html('p', '', button, html('small', '', link.note));
      }),
    ]),
  );
}

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  editor.setState({ subject: data.subject });
  notice.textContent = data.notice ?? '';
  text.classList.toggle('stale', data.notice !== undefined);
  if (data.rendered) show(data.rendered);
});
editor.postMessage({ ready: true });
