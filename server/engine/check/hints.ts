// What an editor shows faded: the group `unused`, where the settings neither turn it on nor off.
import type { Resource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { ruleSettingsOf } from '../model/settings.ts';
import { type Finding, findingsOf } from './findings.ts';
import { type Asked, isAsked, levelIn } from './opt-in.ts';
import { reportedSeverityOf } from './silencing.ts';

const HINTED: Asked = ['unused'];

export const marksUnused = (code: string): boolean => isAsked(HINTED, code);

export function hintsOf(project: Project, resource: Resource): Finding[] {
  const levels = ruleSettingsOf(project).layers[0]?.levels ?? {};
  const isHinted = ({ code }: { readonly code: string }): boolean =>
    marksUnused(code) && levelIn(levels, code) !== 'off';
  const diagnostics = project.types[resource.kind].checks
    .filter(({ onlyFor }) => onlyFor?.some(isHinted))
    .flatMap((check) => check.run(project, resource) ?? [])
    .filter((diagnostic) => isHinted(diagnostic) && !reportedSeverityOf(project, diagnostic));
  return findingsOf(project, diagnostics, HINTED).map((finding) => ({ ...finding, isHint: true }));
}
