import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { changeOfFix } from './index.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { type Finding, findingsOf } from '../../check/findings.ts';
import { RETRIEVAL_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { allResources, hasResource, resourcesOf } from '../../model/resources.ts';
import { errorsThatMayShow } from './may-add.ts';
import type { Plan } from '../../base/change.ts';
import { checkersOf } from '../../model/fragments.ts';

interface FixRequest {
  /** The diagnostic's file, or the one that an editor shows it on. */
  readonly file: string;
  readonly code: string;
  readonly range: { readonly line: number; readonly column: number };
  readonly fixId: string;
}

export function planFix(project: Project, asked: FixRequest): Plan<object> {
  for (const { diagnostic } of findingsAt(project, asked)) {
    const fix = changeOfFix(project, diagnostic, asked.fixId);
    if (fix)
      return { change: fix.change, notices: [], details: {}, mayAdd: errorsThatMayShow(fix.change, fix.uncovers) };
  }
  const [fix, code, place] = [quoted(asked.fixId), quoted(asked.code), `${asked.file}:${asked.range.line}`];
  throw new Refusal(
    'fix-not-found',
    t(
      `There is no fix ${fix} for ${code} at ${place}. The file may have changed: ask for its fixes again.`,
      `${place} 处的 ${code} 没有修复 ${fix}。文件可能已经改变，请重新获取修复。`,
    ),
  );
}

function findingsAt(project: Project, { file, code, range }: FixRequest): Finding[] {
  // A missing file may be shown on a file of another resource.
  const near = code === 'file-missing' ? allResources(project) : checkersOf(project, file);
  const owners = near.filter((owner) => hasResource(project, owner));
  if (file === RETRIEVAL_FILE) owners.push(...resourcesOf(project, 'knowledge'));
  const diagnostics = owners
    .flatMap((resource) => diagnosticsOf(project, resource, [code]))
    .filter((found) => found.code === code && (found.file === file || found.shownOn === file));
  return findingsOf(project, diagnostics, [code]).filter(
    ({ reported }) => reported.line === range.line && reported.column === range.column,
  );
}
