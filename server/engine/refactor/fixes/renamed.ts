import type { Change } from '../../base/change.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic, RuleCode } from '../../model/diagnostic.ts';
import { isValidId, validSpelling } from '../../model/ids.ts';
import { resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { RETRIEVAL } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { planRename } from '../manage/rename.ts';
import { finishRename, type RenamedFolder, renamesAround } from '../manage/renamed-folder.ts';
import type { FixLabel, Proposal } from './fix.ts';

type Subject = RenamedFolder['resource'];

/** What a reference that lost its folder, or a folder that lost its references, is reported as. */
const SIGNS: ReadonlySet<RuleCode> = new Set([
  'ref-unresolved',
  'id-invalid',
  'id-mismatch',
  'skill-name',
  'tool-function',
  'node-unlisted',
  'knowledge-unlisted',
  'knowledge-source',
] as const);
const MOST_GUESSES = 8;
const MOST_MENTIONS_TRIED = 200;

function renaming(label: FixLabel, changeOf: () => Change): Proposal {
  return {
    ...label,
    uncovers: true,
    plan(mending) {
      const { edits, moves } = changeOf();
      for (const file of edits) for (const edit of file.edits) mending.editText(file.path, edit);
      return { moves };
    },
  };
}

function following(project: Project, renamed: RenamedFolder): Proposal {
  const { kind, id } = renamed.resource;
  const [former, now] = [nameOf(renamed.formerId), nameOf(id)];
  const name = isValidId(kind, now) ? now : validSpelling(kind, now);
  const [from, folder, to] = [quoted(former), quoted(now), quoted(name)];
  const title =
    name === now
      ? t(`Update all references: ${from} was renamed to ${to}`, `更新所有引用：${from} 已重命名为 ${to}`)
      : t(
          `Rename ${folder} to ${to}, and update all references to ${from}`,
          `将 ${folder} 重命名为 ${to}，并更新对 ${from} 的所有引用`,
        );
  const label = { id: `follow:${former}:${now}`, title, preferred: renamed.isSure };
  return {
    ...renaming(label, () => finishRename(project, renamed, name)),
    isGuess: !renamed.isSure,
    isVast: renamed.mentions > MOST_MENTIONS_TRIED,
  };
}

function subjectOf(project: Project, { code, file, reference, id: entry, start }: Diagnostic): Subject | undefined {
  const { kind, id = '' } = reference?.target ?? resourceAt(file) ?? {};
  if (code === 'node-unlisted') return { kind: 'node', id: `${id}/${entry}` };
  if (kind !== 'retrieval') return kind && isFolderKind(kind) ? { kind, id } : undefined;
  // All Knowledge is reported in one file.
  const view = viewOf(project, kind);
  const named =
    entry ??
    idsOf(project, 'knowledge').find((each) => view.valueLocation(RETRIEVAL.knowledge.at(each).path).start === start);
  return named === undefined ? undefined : { kind: 'knowledge', id: named };
}

function followings(project: Project, subject: Subject, { reference, suggestions = [] }: Diagnostic): Proposal[] {
  const isTypo = ({ resource, isSure, mentions }: RenamedFolder): boolean =>
    reference !== undefined && !isSure && suggestions.includes(nameOf(resource.id)) && mentions === 1;
  const isNear = ({ resource }: RenamedFolder): boolean => suggestions.includes(nameOf(resource.id));
  const all = renamesAround(project, subject);
  // Among many, only a near name is worth the cost of a trial.
  return [...all.filter(isNear), ...(all.length > MOST_GUESSES ? [] : all.filter((renamed) => !isNear(renamed)))]
    .filter((renamed) => !isTypo(renamed))
    .map((renamed) => following(project, renamed));
}

function toValidId(project: Project, { kind, id }: Subject): Proposal {
  const name = validSpelling(kind, nameOf(id));
  const [from, to] = [quoted(nameOf(id)), quoted(name)];
  const title = t(`Rename ${from} to ${to}`, `将 ${from} 重命名为 ${to}`);
  const plan = (): Change => planRename(project, kind, id, name, { isStep: true }).change;
  return renaming({ id: `rename:${name}`, title, preferred: true }, plan);
}

/** Whether a diagnostic's fixes include a rename that searches the whole project, as a Node's does not. */
export function mayFollowRename(project: Project, diagnostic: Diagnostic): boolean {
  const subject = SIGNS.has(diagnostic.code) ? subjectOf(project, diagnostic) : undefined;
  if (!subject || subject.kind === 'node') return false;
  return followings(project, subject, diagnostic).some(({ isVast }) => !isVast);
}

/**
 * A rename that is sure goes before a diagnostic's other fixes, and a guess after them. None is automatic, and each
 * searches the project, so they are no part of the table that `--fix` reads for every diagnostic.
 */
export function withRenames(project: Project, diagnostic: Diagnostic, others: readonly Proposal[]): Proposal[] {
  const subject = SIGNS.has(diagnostic.code) ? subjectOf(project, diagnostic) : undefined;
  if (!subject) return [...others];
  const renames = followings(project, subject, diagnostic);
  if (renames[0]?.preferred) return [...renames, ...others];
  return [...(diagnostic.code === 'id-invalid' ? [toValidId(project, subject)] : []), ...others, ...renames];
}
