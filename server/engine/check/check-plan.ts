import { plural, t } from '../base/language.ts';
import { Refusal } from '../base/refusal.ts';
import { compareText } from '../base/text.ts';
import type { Plan, Change, Notice } from '../base/change.ts';
import { compareStates, withoutEarlier } from './compare.ts';
import type { Resource } from '../model/layout.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { rangeOf } from './findings.ts';
import type { Project } from '../model/project.ts';
import { naturalSeverityOf, reportedSeverityOf } from './silencing.ts';
import { existenceOf } from '../model/symbols.ts';
import { mergeChanges } from '../edit/merge.ts';
import { offsetMover, relocator } from '../base/relocation.ts';

const ERRORS_NAMED = 5;

/** An error, at its place after the change. */
interface Placed {
  readonly code: string;
  readonly message: string;
  readonly file: string;
  readonly line: number;
}

/**
 * The rule that a write adds no error. Returns a notice for each new error that the plan may add,
 * and throws the refusal `adds-error` if there is any other.
 */
export function checkPlan(
  project: Project,
  plan: Pick<Plan<unknown>, 'change' | 'mayAdd' | 'revealsOnly'>,
  reached?: readonly Resource[],
): Notice[] {
  if (plan.revealsOnly) return [];
  const change = mergeChanges([plan.change]);
  const allowed = new Set(plan.mayAdd);
  const states = compareStates(project, change, { reached });
  const { after } = states;
  const place = ({ code, message }: Diagnostic, file: string, offset: number): Placed => ({
    code,
    message,
    file,
    line: rangeOf(after, { file, start: offset, end: offset }).line,
  });
  const edited = new Set(change.edits.map(({ path }) => path));
  // Mending the file that declares a name only reveals the uses that were wrong already.
  const wasHidden = ({ reference, file }: Diagnostic): boolean =>
    reference !== undefined &&
    !edited.has(file) &&
    project.store.entry(file) !== undefined &&
    existenceOf(project, reference.target) === 'unknown';
  const errors = errorsAmong(after, states.later())
    .filter((error) => !wasHidden(error))
    .map((error) => place(error, error.file, error.start));
  if (errors.length === 0) return [];

  const [relocate, moveOffset] = [relocator(change), offsetMover(change)];
  const earlier = errorsAmong(project, states.earlier()).flatMap((error) => {
    const file = relocate(error.file);
    return file === undefined ? [] : place(error, file, moveOffset(error.file, error.start));
  });
  const added = withoutEarlier(errors, earlier, likenessesOf(allowed))
    .filter((error) => !isRestOfCycle(error, change))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  const forbidden = added.filter(({ code }) => !allowed.has(code));
  if (forbidden.length > 0) throw addsErrors(forbidden);
  return added;
}

/** Silencing an error does not make it harmless, and a warning that the settings raise is an error. */
function errorsAmong(project: Project, diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.filter(
    (found) => naturalSeverityOf(found) === 'error' || reportedSeverityOf(project, found) === 'error',
  );
}

const abilityFolderOf = (path: string): string => path.split('/', 2).join('/');

/** What makes an error the same as an earlier one, ever more loosely. */
function likenessesOf(allowed: ReadonlySet<string>): ((error: Placed) => unknown[])[] {
  // A tool that was unknown and is now only disabled is no worse off. Where the plan lists such errors, it is listed.
  const kindOf = (code: string): string =>
    code === 'mcp-tool-disabled' && !allowed.has(code) ? 'ref-unresolved' : code;
  return [
    ({ file, code, line, message }) => [file, code, line, message],
    ({ file, code, message }) => [file, code, message],
    // A rename changes the names in a message, and any new name can change its suggestion.
    ({ file, code, line }) => [file, kindOf(code), line],
    // A cycle is reported on one of its Nodes, and a new name can make that another.
    ({ file, code, line }) => (code === 'dependency-cycle' ? [abilityFolderOf(file)] : [file, code, line]),
  ];
}

/** Deleting a Node closes no cycle, but it can split one tangle into several, each reported anew. */
function isRestOfCycle({ code, file }: Placed, { deletions }: Change): boolean {
  return code === 'dependency-cycle' && deletions.some((path) => abilityFolderOf(path) === abilityFolderOf(file));
}

function addsErrors(errors: readonly Placed[]): Refusal {
  const lines = errors
    .slice(0, ERRORS_NAMED)
    .map(({ file, line, message, code }) => `\n  ${file}:${line}: ${message} (${code})`);
  const list = lines.join('') + (errors.length > ERRORS_NAMED ? '\n  …' : '');
  return new Refusal(
    'adds-error',
    t(
      `Nothing was written, because the change would add ${plural(errors.length, 'error')}:${list}`,
      `未写入任何内容，因为这次修改会新增 ${errors.length} 个错误：${list}`,
    ),
  );
}
