import { firstLine, type Span } from '../../base/text.ts';
import { findFrontmatter } from '../../syntax/markdown/frontmatter.ts';
import { type Facts, type Source, unparsed } from '../facts.ts';
import { findSkillFiles } from './file-mentions.ts';
import { markdownConflicts, readMarkdownBody } from './markdown.ts';
import { readYaml } from './yaml.ts';
import type { Frontmatter } from '../../syntax/markdown/outline.ts';
import type { Fault } from '../diagnostic.ts';
import { t } from '../../base/language.ts';

export function readSkill(source: Source): Facts {
  const conflicts = markdownConflicts(source.text);
  if (conflicts.length > 0) return unparsed(conflicts);
  const frontmatter = findFrontmatter(source.text);
  if (frontmatter.status !== 'closed') return unparsed([frontmatterFault(frontmatter, firstLine(source.text))]);
  const head = readYaml(source, 'skill', frontmatter.yaml);
  const body = readMarkdownBody(source, frontmatter.bodyStart, findSkillFiles);
  return {
    ...head,
    parsed: head.parsed && body.parsed,
    faults: [...head.faults, ...body.faults],
    references: [...head.references, ...body.references],
  };
}

function frontmatterFault(frontmatter: Frontmatter, top: Span): Fault {
  const code = 'skill-frontmatter';
  if (frontmatter.status === 'unclosed') {
    return {
      ...frontmatter.opening,
      code,
      message: t(
        'The frontmatter is not closed. End it with a line of "---".',
        'frontmatter 没有结束，请用一行 "---" 结束它。',
      ),
    };
  }
  const message = t(
    'SKILL.md has no frontmatter. Start it with "name" and "description" between two lines of "---".',
    'SKILL.md 没有 frontmatter。请在文件开头的两行 "---" 之间写入 "name" 和 "description"。',
  );
  return { ...top, code, message };
}
