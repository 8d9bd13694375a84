import { t } from '../../base/language.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import type { Check } from '../../model/resource-type.ts';
import { existenceOf } from '../../model/symbols.ts';
import { badFileReference } from './file-references.ts';
import { duplicateEntries, unresolvedReference } from './references.ts';
import { badRead } from './templates.ts';
import { unusableTool } from './tool-access.ts';
import { singleBraces } from './template-slips.ts';
import { withoutExamplePaths } from './example-paths.ts';

/** Resolves everything that a resource's files name, and hands each reference to the rule for its form. */
export const referenceCheck: Check = {
  label: () => t('references', '引用'),
  confined: true,
  run(project, resource) {
    const diagnostics: Diagnostic[] = [];
    for (const file of project.presentFilesOf(resource)) {
      const facts = project.facts(file);
      if (facts.mayRequire?.every((symbol) => existenceOf(project, symbol) === 'found')) continue;
      const { references, braced } = facts;
      if (braced) for (const slip of singleBraces(project, resource, file, braced)) diagnostics.push(slip);
      for (const reference of references) {
        const diagnostic = checkReference(project, resource, reference);
        if (diagnostic) diagnostics.push(diagnostic);
      }
      if (references.length > 1) for (const duplicate of duplicateEntries(references)) diagnostics.push(duplicate);
    }
    if (diagnostics.length > 0) return withoutExamplePaths(project, resource, diagnostics);
    return project.facts(mainFileOf(resource)).parsed ? diagnostics : undefined;
  },
};

function checkReference(project: Project, resource: Resource, reference: Reference): Diagnostic | undefined {
  if (reference.site.form === 'template') return badRead(project, resource, reference);
  if (reference.target.kind === 'file') return badFileReference(project, resource, reference);
  const grantsTools = resource.kind === 'ability' || resource.kind === 'node';
  return unresolvedReference(project, reference) ?? (grantsTools ? unusableTool(project, reference) : undefined);
}
