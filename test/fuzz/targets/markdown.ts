import assert from 'node:assert/strict';
import { applyEdits } from '../../../server/engine/base/text.ts';
import { appendNodeItem } from '../../../server/engine/edit/markdown/append-node-item.ts';
import { removeMentions } from '../../../server/engine/edit/markdown/remove-mentions.ts';
import { findSkillFiles } from '../../../server/engine/model/readers/file-mentions.ts';
import { findNodeMentions } from '../../../server/engine/model/readers/node-mentions.ts';
import { findFrontmatter } from '../../../server/engine/syntax/markdown/frontmatter.ts';
import { hasText } from '../../../server/engine/syntax/markdown/has-text.ts';
import { scanMarkdown } from '../../../server/engine/syntax/markdown/scan.ts';
import { assertInside, assertLineEndsAgree } from '../checks.ts';

export const SEEDS = [
  '# T\n\nRun `a`, [`b`](<nodes/b/x.md#t> "t").\n\n## Nodes\n\n- `a`: x\n  - y\n1. [b](nodes/b/)\n\n[r]: nodes/a/\n[c][r]\n',
  '节点\n--\n\n| Node | Does |\n| - | - |\n| `a` | 行 |\n\n> - **`a`** <!-- `b` -->\n\n  ```\n  `a`\n  ```\n',
  '---\nname: a\n---\n![i](a%20b.png) `scripts/a.py` ${SKILL_DIR}/x.py. \\[ <a href="x">\n',
];

function referencesOf(text) {
  const source = { path: 'abilities/g/ability.md', text, resource: { kind: 'ability', id: 'g' } } as any;
  const outline = scanMarkdown(text);
  return [...findNodeMentions(source, outline), ...findSkillFiles(source, outline, 0)];
}

export function fuzz(bytes: Buffer) {
  const text = bytes.toString();
  findFrontmatter(text);
  hasText(text);
  assertInside(text, referencesOf(text));
  assertLineEndsAgree(text, referencesOf);

  const { links, codeSpans, problem } = scanMarkdown(text);
  if (problem) return;
  const mentions = [
    ...links.filter(({ url }) => url.startsWith('nodes/a')),
    ...codeSpans.filter((code) => code.text === 'a'),
  ];
  const { edits } = removeMentions(text, mentions);
  assertInside(text, edits);
  assert.ok(mentions.length === 0 || applyEdits(text, edits).length < text.length, 'nothing was removed');

  const listed = applyEdits(text, appendNodeItem(text, 'new_node', 'Does it.'));
  assert.ok(
    scanMarkdown(listed).codeSpans.some((code) => code.text === 'new_node'),
    'the new Node is not listed',
  );
}
