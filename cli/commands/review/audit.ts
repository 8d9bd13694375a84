import { abridged, groupBy, t } from '../../../server/engine/api/base.ts';
import { type AccessRow, type Audit, audit, sinceRevision } from '../../../server/engine/api/index.ts';
import type { Context } from '../../context.ts';
import { diagnosticLines, summaryLines } from '../../render/tree.ts';
import { hanging, none, table } from '../../terminal/layout.ts';
import { bold, dim, red, yellow } from '../../terminal/style.ts';
import { exitCodeOf, printValidation, type ValidateOptions } from '../validate.ts';

const LAXEST_FIRST = ['allow', null, 'ask', 'deny'];
const MOST_NAMED = 6;

export async function auditCommand(context: Context, options: ValidateOptions): Promise<number> {
  const project = await context.project({ readOnly: true });
  const { strict, maxWarnings, since } = options;
  const result = await audit(
    project,
    { strict, maxWarnings, withoutOld: await sinceRevision(project, since) },
    context.host,
  );
  await printValidation(context, project.root, result, options, (columns) => auditLines(result, columns));
  return exitCodeOf(result);
}

function auditLines(result: Audit, columns: number): string[] {
  const { access, environment, diagnostics, note } = result.report;
  const headers = [t('Tool', '工具'), t('Control', '控制方式'), t('Permissions', '权限'), t('Nodes', 'Node')];
  const variables = environment.map(({ name, files }) => [name, abridged(files, MOST_NAMED)]);
  const findings = diagnostics.flatMap((diagnostic) => [
    '',
    ...diagnosticLines(diagnostic, result, columns - 2).map((line) => `  ${line}`),
  ]);
  return [
    bold(t('Access', '工具权限')),
    ...table(headers, rowsOf(access), columns),
    '',
    bold(t('Environment', '环境变量')),
    ...table([t('Variable', '变量'), t('Needed in', '使用位置')], variables, columns),
    '',
    bold(t('Findings', '发现的问题')),
    ...(findings.length > 0 ? findings.slice(1) : [`  ${none()}`]),
    '',
    ...hanging('', dim(note), columns),
    ...summaryLines(result.report),
  ];
}

/** One for each tool and kind of grant, so that a large project fits a screen too. */
function rowsOf(access: readonly AccessRow[]): string[][] {
  const tools = [...groupBy(access, ({ tool }) => tool).values()].flatMap((rows) =>
    rows[0] ? { ...rows[0], rows } : [],
  );
  tools.sort((a, b) => LAXEST_FIRST.indexOf(a.control) - LAXEST_FIRST.indexOf(b.control) || (a.tool < b.tool ? -1 : 1));
  return tools.flatMap(({ tool, control, permissions, inferred, caveat, rows }) => {
    const words = permissions.map((each) => (each === 'destructive' ? red(each) : each)).join(' ');
    const can = inferred ? `${words || '-'} ${dim(t('(inferred)', '（推断）'))}` : words || '?';
    const shown = control === 'allow' ? yellow(control) : (control ?? '?');
    const head = [tool, caveat ? shown + t('? (unread key)', '？（有未读取的键）') : shown, can];
    return [...groupBy(rows, grantOf)].map(([grant, holders], at) => {
      const nodes = abridged(
        holders.map(({ node }) => node),
        MOST_NAMED,
      );
      return [
        ...(at === 0 ? head : [dim(tool), '', '']),
        grant === '' ? nodes : `${nodes} ${dim(t(`(by ${grant})`, `（来自 ${grant}）`))}`,
      ];
    });
  });
}

/** A Node that names the tool itself needs no remark. */
function grantOf({ tool, via }: AccessRow): string {
  const name = via.slice(via.lastIndexOf(': ') + 2);
  return [...(via.startsWith('ability ') ? ['Ability'] : []), ...(name === tool ? [] : [name])].join(' ');
}
