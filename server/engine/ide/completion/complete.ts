import { nameOf } from '../../base/paths.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { yamlSpanOf } from '../half-typed.ts';
import { type CompletionOptions, type Completions, NO_COMPLETIONS } from './item.ts';
import { completeManifest } from './manifest.ts';
import { markdownContextAt } from './markdown-context.ts';
import { completeFiles, completeNodes } from './markdown.ts';
import { completeRuleCodes } from './rule-codes.ts';
import { completeTemplate } from './template.ts';
import { completeYaml } from './yaml.ts';
import { templateUsersOf } from '../../model/fragments.ts';
import { completeFragments } from './fragments.ts';

/** What can be written at an offset. The file need not parse, and accepting an item adds no syntax error. */
export function complete(project: Project, file: string, offset: number, options: CompletionOptions): Completions {
  const [user] = templateUsersOf(project, file);
  const resource = user ?? resourceAt(file);
  const text = resource && project.store.text(file);
  if (!resource || text === undefined || offset > text.length) return NO_COMPLETIONS;
  if (resource.kind === 'tasks') return completeManifest(project, text, offset);
  const codes = completeRuleCodes(text, offset);
  const type = project.fileTypeAt(file);
  if (codes) return codes;
  if (user) return completeFragments(project, file, text, offset) ?? completeTemplate(project, user, text, offset);
  if (!type) return NO_COMPLETIONS;

  const yaml = type.schema && yamlSpanOf(type.schema, text);
  // Frontmatter ends where the line of its closing dashes starts.
  const isInYaml =
    yaml && yaml.start <= offset && (offset < yaml.end || !text.startsWith('---', yaml.end)) && offset <= yaml.end;
  if (type.schema && isInYaml)
    return completeYaml({ project, resource, schema: type.schema, text, offset, options }, yaml);

  const namesFiles = resource.kind === 'skill' || nameOf(file) === 'README.md';
  const context =
    namesFiles || nameOf(file) === 'ability.md' ? markdownContextAt(text, offset, yaml?.end ?? 0) : undefined;
  if (!context) return NO_COMPLETIONS;
  if (!namesFiles) return completeNodes(project, resource, text, context);
  const isLink = context.form === 'link' || context.form === 'angled';
  return isLink || resource.kind === 'skill'
    ? completeFiles(project, folderOf(resource), context, file)
    : NO_COMPLETIONS;
}
