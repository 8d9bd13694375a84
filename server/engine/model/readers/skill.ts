import { firstLine } from '../../base/text.ts';
import { frontmatterFault } from '../../check/rules/skills.ts';
import { findFrontmatter } from '../../syntax/markdown/frontmatter.ts';
import { type Facts, type Source, unparsed } from '../facts.ts';
import { findSkillFiles } from './file-mentions.ts';
import { markdownConflicts, readMarkdownBody } from './markdown.ts';
import { readYaml } from './yaml.ts';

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
