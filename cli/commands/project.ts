import { type Command, InvalidArgumentError, Option } from 'commander';
import { SCHEMA_KINDS, t } from '../../server/engine/api/base.ts';
import type { JsonOptions } from '../run-query.ts';
import { tuneOptimiser } from '../engine-flags.ts';
import { act, addExamples, addWriteOptions, dryRunOption, jsonOption, noCacheOption, yesOption } from './declare.ts';
import type { AdoptFlags } from './adopt.ts';
import type { InitOptions } from './init.ts';
import type { ValidateOptions } from './validate.ts';

export function addProjectCommands(program: Command): void {
  addInit(program);
  addAdopt(program);
  addValidate(program);
  addReference(program);
}

/** What `validate` and `audit` share. */
export function addReportOptions(command: Command): Command {
  const format = new Option('--format <format>', t('how to report', '报告格式'));
  return command
    .addOption(format.choices(['tree', 'text', 'json', 'sarif', 'github']).default('tree'))
    .addOption(jsonOption().implies({ format: 'json' }))
    .option('--strict', t('fail on warnings too', '有警告时也算失败'))
    .option('--max-warnings <n>', t('fail on more warnings than this', '警告多于此数时算失败'), countOf)
    .option(
      '--since <rev>',
      t('report only faults that this git revision did not have', '只报告该 git 版本中没有的问题'),
    );
}

function countOf(text: string): number {
  if (/^\d+$/.test(text.normalize('NFKC'))) return Number(text.normalize('NFKC'));
  throw new InvalidArgumentError(t('It must be a whole number, 0 or more.', '必须是不小于 0 的整数。'));
}

/** The options of `validate`, for `KIND validate` too. Their values are `ValidateOptions`. */
export function addValidateOptions(command: Command): Command {
  const watch = new Option('--watch', t('validate again whenever a file changes', '文件变化时重新校验'));
  return addReportOptions(command)
    .option(
      '--with <group>',
      t(
        'also check a group or a rule that is off by default, such as unused',
        '同时检查默认关闭的规则组或规则，例如 unused',
      ),
      (name: string, names?: string[]) => [...(names ?? []), name],
    )
    .option('--fix', t('first apply the fixes that have one right answer', '先应用只有唯一正确答案的修复'))
    .addOption(dryRunOption())
    .addOption(watch.conflicts('fix'))
    .addOption(noCacheOption())
    .option('--run-imports', t("import each Tool, which runs the project's code", '导入每个 Tool（会运行项目代码）'))
    .option(
      '--python <path>',
      t(
        "the Python for --run-imports (default: the project's .venv, else the one on PATH)",
        '--run-imports 使用的 Python（默认：项目的 .venv，其次是 PATH 中的）',
      ),
    );
}

function addInit(program: Command): void {
  const init = program
    .command('init')
    .description(t('create a project; nothing is overwritten', '新建项目，不覆盖任何文件'))
    .argument('[dir]', t('its folder (default: the current one)', '项目目录（默认：当前目录）'))
    .option('--example', t('a fuller project that uses every kind of resource', '生成用到每种资源的完整示例'));
  addWriteOptions(init).action(
    act(async (context, folder: string | undefined, options: InitOptions) =>
      (await import('./init.ts')).init(context, folder, options),
    ),
  );
  addExamples(init, ['init', 'init my-agent --example']);
}

function addAdopt(program: Command): void {
  const adopt = program
    .command('adopt')
    .description(t("learn an existing project's names for fields", '学习现有项目的字段写法'))
    .option(
      '--answer <id=choice>',
      t('answer one of its questions', '回答它的某个问题'),
      (answer: string, earlier: string[] | undefined) => [...(earlier ?? []), answer],
    )
    .addOption(yesOption());
  addWriteOptions(adopt).action(
    act(async (context, flags: AdoptFlags) => (await import('./adopt.ts')).adopt(context, flags)),
  );
  addExamples(adopt, ['adopt', 'adopt --dry-run', 'adopt --yes --answer policy:tools.special=tools.deny']);
}

function addValidate(program: Command): void {
  const validate = program
    .command('validate')
    .description(t('check the project, or parts of it', '校验整个项目或其中一部分'))
    .argument(
      '[target...]',
      t('a kind, kind.id or a path (default: the whole project)', '资源类型、类型.id 或路径（默认：整个项目）'),
    );
  addValidateOptions(validate).action(
    act(async (context, targets: string[], options: ValidateOptions) => {
      const { hasTraces, startParserIfNeeded } = await import('../head-start.ts');
      if (targets.length === 0) startParserIfNeeded(context.cwd);
      const { validateCommand } = await import('./validate.ts');
      tuneOptimiser(targets.length > 0 || hasTraces(context.cwd));
      return validateCommand(context, targets, options);
    }),
  );
  addExamples(validate, [
    'validate',
    'validate skill ability.general',
    'validate node.general/respond',
    'validate --strict --format github',
    'validate --since origin/main --max-warnings 0',
    'validate --fix --dry-run',
  ]);
}

function addReference(program: Command): void {
  const explain = program
    .command('explain')
    .description(t('explain a diagnostic code, or list them all', '解释一个诊断代码，或列出全部代码'))
    .argument('[code]', t('such as ref-unresolved', '例如 ref-unresolved'))
    .addOption(jsonOption())
    .action(
      act(async (context, code: string | undefined, options: JsonOptions) =>
        (await import('./explain.ts')).explain(context, code, options),
      ),
    );
  addExamples(explain, ['explain', 'explain ref-unresolved']);

  const schema = program
    .command('schema')
    .description(t('print the JSON schema of a kind of file', '输出某类文件的 JSON schema'))
    .argument('<kind>', SCHEMA_KINDS.join(', '))
    .addOption(jsonOption().hideHelp())
    .action(act(async (context, kind: string) => (await import('./schema.ts')).printSchema(context, kind)));
  addExamples(schema, ['schema node > node.schema.json']);
}
