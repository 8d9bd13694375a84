import {
  type Branch,
  type CheckResult,
  plural,
  type Report,
  type ReportedDiagnostic,
  type ReportedRange,
  t,
  type Validation,
} from '../../server/engine/api/base.ts';
import { hanging } from '../terminal/layout.ts';
import { oneLine } from '../terminal/sanitize.ts';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.ts';
import { widthOf, wrap } from '../terminal/width.ts';
import { underline } from './excerpt.ts';

const WIDEST_EXCERPT = 120;
const MARKS = { passed: '✅', failed: '❎', 'not-run': '➖' };

/** The manual's check tree, with the summary last. */
export function treeLines(validation: Validation, columns = Infinity): string[] {
  const { report } = validation;
  return [...branchLines(validation, columns), '', ...adoptionHint(report, columns), ...summaryLines(report, columns)];
}

export function branchLines(validation: Validation, columns: number): string[] {
  const lines: string[] = [];

  const addBranch = (branch: Branch, lead: string, indent: string): void => {
    const checks = allChecks(branch);
    const failed = checks.some((check) => check.status === 'failed');
    const name = branch.id === '' || branch.id === branch.kind ? branch.kind : `${branch.kind} ${branch.id}`;
    const heading = `${dim(lead)}${failed ? `${MARKS.failed} ${bold(red(name))}` : `${MARKS.passed} ${bold(name)}`}`;
    if (validation.wholeProject && !failed && checks.every((check) => check.diagnostics.length === 0)) {
      lines.push(...packed([heading, ...foldedNotes(branch, checks)], '  ', columns));
      return;
    }
    lines.push(heading);
    const items = [...branch.checks, ...branch.children];
    for (const [at, item] of items.entries()) {
      const [joint, stem] = at === items.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
      if ('label' in item) addCheck(item, indent + joint, indent + stem);
      else addBranch(item, indent + joint, indent + stem);
    }
  };

  const addCheck = (check: CheckResult, lead: string, indent: string): void => {
    const [label, ...more] = wrap(checkLabel(check), Math.max(columns - lead.length - 3, 8));
    lines.push(`${dim(lead)}${MARKS[check.status]} ${label}`, ...more.map((line) => `${dim(indent)}   ${line}`));
    for (const diagnostic of check.diagnostics) {
      for (const line of diagnosticLines(diagnostic, validation, columns - indent.length))
        lines.push(dim(indent) + line);
    }
  };

  for (const branch of validation.branches) addBranch(branch, '', '');
  if (lines.length === 0) lines.push(dim(t('Nothing to check.', '没有可校验的对象。')));
  return lines;
}

const SPELLING_CODES = new Set([
  'unknown-key',
  'schema',
  'ref-unresolved',
  'template-variable',
  'node-unlisted',
  'mcp-permissions',
]);

/** One wrong name is a slip. Several, or a key or a shape of its own, may be how the project is written. */
function adoptionHint({ diagnostics }: Report, columns: number): string[] {
  const found = diagnostics.filter(({ code }) => SPELLING_CODES.has(code));
  if (found.length < 2 && found[0]?.code !== 'unknown-key' && found[0]?.code !== 'schema') return [];
  const hint = t(
    'If this project has its own names for fields, "trismind-lsp adopt" learns them.',
    '如果本项目对字段有自己的写法，可用 "trismind-lsp adopt" 学习它们。',
  );
  return hanging('', dim(hint), columns);
}

/** What `--since` left out, and whether `--max-warnings` was passed. */
export function verdictNotes({ status, summary }: Report): string[] {
  const { old, errors, warnings, max_warnings: most = Infinity } = summary;
  const isStrictness = status === 'error' && errors === 0 && warnings <= most;
  return [
    ...(old
      ? [dim(t(`${plural(old, 'older fault')} not shown (--since)`, `另有 ${old} 个原有问题未显示（--since）`))]
      : []),
    ...(isStrictness
      ? [red(t('Failed because --strict allows no warning', '--strict 不允许任何警告，因此校验失败'))]
      : []),
    ...(warnings > most
      ? [
          red(
            t(
              `Too many warnings: ${warnings}, and --max-warnings is ${most}`,
              `警告过多：共 ${warnings} 个，--max-warnings 为 ${most}`,
            ),
          ),
        ]
      : []),
  ];
}

/** The last line is the manual's, which keeps it in English. */
export function summaryLines(report: Report, columns = Infinity): string[] {
  const { summary, status } = report;
  const { checks, successful, errors, warnings, not_run: notRun } = summary;
  const notes = [
    ...(warnings > 0 ? [yellow(t(plural(warnings, 'warning'), `${warnings} 个警告`))] : []),
    ...(notRun > 0 ? [dim(t(`${plural(notRun, 'check')} not run`, `${notRun} 项检查未运行`))] : []),
  ];
  const verdict = bold((status === 'successful' ? green : red)(`status ${status}`));
  return [
    ...verdictNotes(report).flatMap((note) => wrap(note, columns)),
    ...packed(notes, dim(' · '), columns),
    ...packed([`checks ${checks}`, `successful ${successful}`, `error ${errors}`, verdict], '  ', columns),
  ];
}

/** As many parts on a line as fit, so that a narrow terminal breaks none in the middle. */
function packed(parts: readonly string[], gap: string, columns: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = lines.length > 0 && `${lines.at(-1)}${gap}${part}`;
    if (joined && widthOf(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(...wrap(part, columns));
  }
  return lines;
}

export function placeOf({ file, line, column }: ReportedRange): string {
  return `${file}:${line}:${column}`;
}

function allChecks(branch: Branch, all: CheckResult[] = []): CheckResult[] {
  for (const check of branch.checks) all.push(check);
  for (const child of branch.children) allChecks(child, all);
  return all;
}

function checkLabel({ label, status, diagnostics }: CheckResult): string {
  if (status === 'not-run') return dim(t(`${label}: not run`, `${label}：未运行`));
  if (status === 'failed') return red(label);
  return diagnostics.length > 0 ? yellow(label) : label;
}

function foldedNotes({ children }: Branch, checks: readonly CheckResult[]): string[] {
  const notes = checks.filter((check) => check.status === 'not-run').map(checkLabel);
  const nodes = children.length;
  if (nodes > 0) notes.unshift(dim(t(plural(nodes, 'Node'), `${nodes} 个 Node`)));
  return notes;
}

export function diagnosticLines(diagnostic: ReportedDiagnostic, validation: Validation, columns: number): string[] {
  const { severity, code, message, related = [] } = diagnostic;
  const colour = severity === 'error' ? red : yellow;
  const level = severity === 'error' ? t('error', '错误') : t('warning', '警告');
  // A place is never wrapped, so that a terminal can make it a link.
  const lines = [
    cyan(placeOf(diagnostic)),
    ...hanging('', `${bold(colour(`${level}[${code}]`))} ${oneLine(message)}`, columns),
  ];
  const excerpt = validation.excerpt(diagnostic);
  if (excerpt && excerpt.text.trim() !== '') {
    const gutter = ` ${diagnostic.line} │ `;
    const width = Math.max(16, Math.min(columns, WIDEST_EXCERPT) - widthOf(gutter));
    const { line, carets } = underline(excerpt, width);
    lines.push(dim(gutter) + line, dim('│ '.padStart(gutter.length)) + colour(carets));
  }
  for (const other of related)
    lines.push(`${dim('↳')} ${cyan(placeOf(other))}`, ...hanging('  ', other.message, columns));
  return lines;
}
