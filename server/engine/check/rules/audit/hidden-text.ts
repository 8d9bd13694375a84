import { groupBy } from '../../../base/data.ts';
import { plural, t } from '../../../base/language.ts';
import { LineIndex } from '../../../base/line-index.ts';
import { quoted, type Span } from '../../../base/text.ts';
import { walk } from '../../../db/walk.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import { fragmentsOf, usersOfFragment } from '../../../model/fragments.ts';
import { folderOf, type Resource, resourceAt } from '../../../model/layout.ts';
import type { Project } from '../../../model/project.ts';
import type { Check } from '../../../model/resource-type.ts';
import { locationOf } from '../../../model/view.ts';
import { yamlTreeOf } from '../../../model/views.ts';
import { redactText } from '../../../secrets/redact.ts';
import { findHiddenRuns, spellingOf } from '../../../syntax/hidden-text.ts';
import type { YamlNode } from '../../../syntax/yaml/tree.ts';
import { defineRule, EXAMPLE_SERVER, mend } from '../rule.ts';

export const hiddenText = defineRule({
  code: 'hidden-text',
  level: 'warning',
  group: 'audit',
  origin: 'inferred',
  summary: () =>
    t(
      'A prompt, a Skill or a description holds invisible or direction-changing characters.',
      'Prompt、Skill 或描述中含有不可见字符或改变文字方向的字符。',
    ),
  why: () =>
    t(
      'The model reads them and a reviewer does not, so they can carry instructions. What emoji, Persian, Arabic and other scripts need is not reported.',
      '模型会读到这些字符，审阅者却看不到，因此它们可以夹带指令。Emoji、波斯文、阿拉伯文等正常书写所需的字符不会被报告。',
    ),
  ...mend(
    EXAMPLE_SERVER,
    (rest) => `type: local\ncommand: github-server\ntools:\n  - name: search\n    description: "Finds code.${rest}"\n`,
    '\\U000E0068\\U000E0069',
    '',
  ),
});

export const hiddenTextCheck: Check = {
  label: () => t('hidden text', '隐藏文字'),
  onlyFor: [hiddenText],
  run: (project, resource) => filesRead(project, resource).flatMap((file) => hiddenIn(project, file)),
};

/** A Skill may send the model to any text in its folder. */
function filesRead(project: Project, resource: Resource): string[] {
  // A fragment is searched once, for its first user.
  const fragments = fragmentsOf(project, resource).files.filter(
    (file) =>
      !project.fileTypeAt(file) &&
      resourceAt(file)?.kind !== 'skill' &&
      usersOfFragment(project, file)[0]?.id === resource.id,
  );
  if (resource.kind !== 'skill') return [...project.presentFilesOf(resource), ...fragments];
  return walk(project.store, folderOf(resource), { followLinks: true }).flatMap(({ kind, path }) =>
    kind === 'file' && /\.(?:mdx?|markdown|txt)$/i.test(path) ? path : [],
  );
}

function hiddenIn(project: Project, file: string): Diagnostic[] {
  const content = project.store.fileOnce(file);
  if (content.status !== 'text') return [];
  const { text } = content;
  // One for each line, so that letters that are spread over it are read together.
  let index: LineIndex | undefined;
  const lines = groupBy(findHiddenRuns(text), ({ start }) => (index ??= new LineIndex(text)).positionAt(start).line);
  const written = [...lines.values()].map((runs): Diagnostic => {
    const span = { start: runs[0]?.start ?? 0, end: runs.at(-1)?.end ?? 0 };
    return { file, ...span, code: 'hidden-text', message: describe(text, runs) };
  });
  const escaped = (/\\[uUx]/.test(text) ? stringsIn(yamlTreeOf(project, file)) : []).flatMap(
    ({ node, value }): Diagnostic[] => {
      const runs = findHiddenRuns(value);
      if (runs.length === 0 || findHiddenRuns(text.slice(node.start, node.end)).length > 0) return [];
      return [{ ...locationOf(file, node), code: 'hidden-text', message: describe(value, runs) }];
    },
  );
  return [...written, ...escaped];
}

function stringsIn(node: YamlNode | undefined): { node: YamlNode; value: string }[] {
  if (node?.kind === 'seq') return node.items.flatMap(stringsIn);
  if (node?.kind === 'map') return node.pairs.flatMap(({ key, value }) => [...stringsIn(key), ...stringsIn(value)]);
  return node?.kind === 'scalar' && typeof node.value === 'string' ? [{ node, value: node.value }] : [];
}

function describe(text: string, runs: readonly Span[]): string {
  const hidden = runs.map(({ start, end }) => text.slice(start, end)).join('');
  const characters = Array.from(hidden);
  const count = t(plural(characters.length, 'invisible character'), `${characters.length} 个不可见字符`);
  const spelt = spellingOf(hidden);
  if (spelt !== undefined) {
    const words = quoted(redactText(spelt));
    return t(`Hidden text: ${words}, in ${count}.`, `隐藏文字：${words}（${count}）。`);
  }
  const codes = [...new Set(characters)].map(
    (each) => `U+${each.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`,
  );
  const names = codes.slice(0, 5).join(', ') + (codes.length > 5 ? ', …' : '');
  const override = runs.find(({ start, end }) => text.slice(start, end).includes('\u202E'));
  const reversed = override && /^[^\u202C\r\n]+/.exec(text.slice(override.end, override.end + 400))?.[0];
  if (!reversed)
    return t(
      `${count} (${names}), which the model reads and you do not.`,
      `${count}（${names}）：模型读得到，你却看不到。`,
    );
  const words = quoted(redactText(reversed));
  return t(`${names}: the text ${words} is shown backwards.`, `${names}：文字 ${words} 会被反向显示。`);
}
