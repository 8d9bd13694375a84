import { type Command, InvalidArgumentError, Option } from 'commander';
import { CHANGE_LEVELS, t } from '../../server/engine/api/base.ts';
import { act, addExamples, jsonOption } from './declare.ts';
import { addReportOptions } from './project.ts';
import type { DiffOptions } from './review/diff.ts';
import type { ValidateOptions } from './validate.ts';

export function addReviewCommands(program: Command): void {
  const format = new Option('--format <format>', t('how to report', '报告格式'));
  const diff = program
    .command('diff')
    .description(t('show what a change means', '显示一次改动的含义'))
    .argument('[rev]', t('the earlier revision, or A...B (default: HEAD)', '较早的版本，或 A...B（默认：HEAD）'))
    .argument('[rev2]', t('the later revision (default: the working files)', '较晚的版本（默认：工作区文件）'))
    .addOption(format.choices(['text', 'json', 'markdown']).default('text'))
    .addOption(jsonOption().implies({ format: 'json' }))
    .option(
      '--fail-on <levels>',
      t(
        'exit 1 on a change of these levels: access, breaking, info',
        '出现这些级别的改动时以 1 退出：access、breaking、info',
      ),
      addLevels,
    )
    .action(
      act(async (context, from: string | undefined, to: string | undefined, options: DiffOptions) =>
        (await import('./review/diff.ts')).diffCommand(context, { from, to }, options),
      ),
    );
  addExamples(diff, ['diff', 'diff v1.0 v1.1', 'diff origin/main...HEAD --format markdown --fail-on access,breaking']);

  const audit = program
    .command('audit')
    .description(t('show who can reach what, and the risks', '显示谁能使用哪些工具，以及其中的风险'));
  addReportOptions(audit).action(
    act(async (context, options: ValidateOptions) => {
      (await import('../head-start.ts')).startParserIfNeeded(context.cwd);
      return (await import('./review/audit.ts')).auditCommand(context, options);
    }),
  );
  addExamples(audit, ['audit', 'audit --strict --since origin/main --format github']);
}

function addLevels(list: string, earlier: DiffOptions['failOn'] = []): DiffOptions['failOn'] {
  const levels = list.split(/[,，、]/).map((word) => {
    const level = CHANGE_LEVELS.find((each) => each === word.trim());
    if (level) return level;
    throw new InvalidArgumentError(
      t('The levels are access, breaking and info.', '可用的级别为 access、breaking、info。'),
    );
  });
  return [...earlier, ...levels];
}
