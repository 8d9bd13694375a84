import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { applyEdits } from '../../server/engine/base/text.ts';
import { appendNodeItem } from '../../server/engine/edit/markdown/append-node-item.ts';
import { removeMentions } from '../../server/engine/edit/markdown/remove-mentions.ts';
import { isNodesHeading } from '../../server/engine/syntax/markdown/nodes-heading.ts';
import { scanMarkdown } from '../../server/engine/syntax/markdown/scan.ts';
import { markdownText, withCrlf } from './texts.ts';

function removal(text: string, id = 'a') {
  const { links, codeSpans } = scanMarkdown(text);
  return removeMentions(text, [
    ...links.filter(({ url }) => url.startsWith(`nodes/${id}`)),
    ...codeSpans.filter((span) => span.text === id),
  ]);
}
const remove = (text: string, id = 'a') => applyEdits(text, removal(text, id).edits);
const append = (text: string, summary = 'New') => applyEdits(text, appendNodeItem(text, 'n', summary));

/** The same change with LF and CRLF, and with and without a last newline. */
function expectChange(change: (text: string) => string, before: string, after: string) {
  for (const last of ['\n', '']) {
    const expected = after === '' ? '' : after + last;
    expect(change(before + last)).toBe(expected);
    if ((before + last).includes('\n')) expect(change(withCrlf(before + last))).toBe(withCrlf(expected));
  }
}

describe('removing mentions', () => {
  test.each([
    ['a first item', '- `a`: x\n- `b`', '- `b`'],
    ['a last item', '- `b`\n- [A](nodes/a/p.md): x', '- `b`'],
    ['the only text', '- `a`', ''],
    ['the only item', '## Nodes\n\n- `a`\n\n## Next', '## Nodes\n\n\n## Next'],
    ['the only item, at the end', '## Nodes\n\n- `a`', '## Nodes\n'],
    ['nested lines', '- **`a`**\n  more `a`\n  - `a`\n\n  ```\n  x\n  ```\n- b', '- b'],
    ['a nested item', '- b\n  - `a`\n    more\n  - c', '- b\n  - c'],
    ['an item of a spaced list', '- b\n\n- `a`\n\n- `a`\n\n- c', '- b\n\n\n- c'],
    ['the end of a spaced list', '- b\n\n- `a`\n\ntext', '- b\n\n\ntext'],
    ['a quoted item', '> - b\n>\n> - `a`\n\n> other', '> - b\n>\n\n> other'],
    ["an item on its parent's line", '- - `a`\n  - b', '- \n  - b'],
    ['a numbered item', '1. b\n2. `a`\n3. c', '1. b\n3. c'],
    ['the item that lets a list follow text', 'Steps:\n1. `a`\n2. `b`', 'Steps:\n\n2. `b`'],
    ['an item between text and a rule', 'text\n- `a`\n---', 'text\n\n---'],
    ['a row', '| N | D |\n|---|---|\n| `b` | x |\n| [`a`](nodes/a) | y |', '| N | D |\n|---|---|\n| `b` | x |'],
    ['a later cell', '| `a` | D |\n|---|---|\n| b | after `a` |', '| a | D |\n|---|---|\n| b | after a |'],
    ['running text', 'Run `a`, `` a ``, [*it*](<nodes/a> "t") and ![map](nodes/a/m.png).', 'Run a, a, *it* and map.'],
    ['a code span in a link', 'See [`a`](nodes/a) and [`a`](other.md).', 'See a and [a](other.md).'],
    ['a definition', 'See [it][r], [r][] and [r].\n\n[r]: nodes/a "t"\n[s]: b', 'See it, r and r.\n\n[s]: b'],
    ['an item that opens with a defined link', '- [A][r]\n- b\n\n[r]: nodes/a', '- b\n'],
  ])('%s', (_name, before, after) => expectChange(remove, before, after));

  test('each mention whose words stay is reported once', () => {
    const text = '- `a` then `a`\n\nSee [`a`](nodes/a), `a` and [it][r].\n\n[r]: nodes/a';
    expect(removal(text).unmarked.map(({ start, end }) => text.slice(start, end))).toEqual([
      '[`a`](nodes/a)',
      '`a`',
      '[it][r]',
    ]);
  });

  test('edits never overlap, and CRLF changes nothing else', () => {
    fc.assert(
      fc.property(markdownText, (text) => {
        expect(remove(withCrlf(text))).toBe(withCrlf(remove(text)));
      }),
    );
  });

  test('a long list goes in one edit', () => {
    expect(removal(`# T\n${'- `a`\n'.repeat(50_000)}`).edits).toEqual([{ start: 4, end: 300_004, text: '' }]);
  });
});

describe('listing a Node', () => {
  test.each([
    ['a plain list', '## Nodes\n\n- `a`: x', '## Nodes\n\n- `a`: x\n- `n`: New'],
    ['before the next section', '## 节点\n* `a`：x\n  - y\n## Next', '## 节点\n* `a`：x\n  - y\n* `n`：New\n## Next'],
    [
      'a spaced, indented list',
      '# Nodes\n +   `a` - x\n\n +   `b` - y',
      '# Nodes\n +   `a` - x\n\n +   `b` - y\n\n +   `n` - New',
    ],
    ['counting numbers', '# Nodes\n8) `a`\n9) `b`', '# Nodes\n8) `a`\n9) `b`\n10) `n`: New'],
    ['repeated numbers', '# Nodes\n1. `a`\n1. `b`', '# Nodes\n1. `a`\n1. `b`\n1. `n`: New'],
    ['task boxes', '# Nodes\n- [x] `a`', '# Nodes\n- [x] `a`\n- [ ] `n`: New'],
    [
      'the list that names Nodes',
      '# Nodes\n- note\n\nAll:\n- `a`\n\nEnd',
      '# Nodes\n- note\n\nAll:\n- `a`\n- `n`: New\n\nEnd',
    ],
    ['a list under a lower heading', '# Nodes\n## Main\n- `a`', '# Nodes\n## Main\n- `a`\n- `n`: New'],
    ['an empty section', 'Nodes\n-----\n## Next\n- `x`', 'Nodes\n-----\n\n- `n`: New\n\n## Next\n- `x`'],
    ['a section of prose', '## Nodes\n\nText.\n\n<!-- hint -->', '## Nodes\n\nText.\n\n<!-- hint -->\n\n- `n`: New'],
    ['no section', '# T\n\n```\n## Nodes\n```', '# T\n\n```\n## Nodes\n```\n\n## Nodes\n\n- `n`: New'],
    ['a fence left open', '# T\n\n```\ncode', '# T\n\n## Nodes\n\n- `n`: New\n\n```\ncode'],
    [
      'a table',
      '# Nodes\n| N | D | E |\n|-|-|-|\n| `a` | x | y |',
      '# Nodes\n| N | D | E |\n|-|-|-|\n| `a` | x | y |\n| `n` | New |  |',
    ],
    [
      'an aligned table',
      '# Nodes\n| Node  | Does  |\n| ----- | ----- |',
      '# Nodes\n| Node  | Does  |\n| ----- | ----- |\n| `n`   | New   |',
    ],
    ['a table without outer pipes', '# Nodes\nN | When | 说明\n-|-|-', '# Nodes\nN | When | 说明\n-|-|-\n`n` |  | New'],
  ])('%s', (_name, before, after) => expectChange(append, before, after));

  test("an empty file gets the section, in the user's language", () => {
    setLanguage('zh');
    expect(append('', '')).toBe('## 节点\n\n- `n`\n');
  });

  test('the summary stays in its line and cell', () => {
    expect(append('# Nodes\n|a|b|\n|--|--|\n', 'x |\n y')).toBe('# Nodes\n|a|b|\n|--|--|\n| `n` | x \\| y |\n');
  });

  test('in any text, the Node is listed under the heading and every other mention keeps its role', () => {
    const roles = (text: string) =>
      scanMarkdown(text).codeSpans.map((span) => ({ text: span.text, opens: span.opens?.topLevel }));
    fc.assert(
      fc.property(markdownText, (text) => {
        // An empty item lets indented lines follow it as a block of their own, which no item with text can.
        fc.pre(!/[-*.] *\n\s*\n[ \t]/.test(text));
        const added = scanMarkdown(append(text)).codeSpans.find((span) => span.text === 'n');
        expect([added?.opens?.topLevel, added?.headings.some(isNodesHeading)]).toEqual([true, true]);
        expect(roles(append(text)).filter((span) => span.text !== 'n')).toEqual(roles(text));
      }),
    );
  });
});

test.each([
  ['-\t`a`', '-\t`n`: New'],
  ['  - \t `a`', '  - `n`: New'],
  ['-\t\t`a`', '- `n`: New'],
])('a new item copies the gap of %j only if that leaves its text an item', (item, added) => {
  expectChange(append, `## Nodes\n\n${item}`, `## Nodes\n\n${item}\n${added}`);
});
