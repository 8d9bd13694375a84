import { groupBy, plural, t, UsageError } from '../../server/engine/api/base.ts';
import { type ResultOf, write } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { Cancelled } from '../failure.ts';
import { requireRoot } from '../project.ts';
import { printWriteResult } from '../render/write.ts';
import { requireConsent, type WriteFlags } from '../run-write.ts';
import { hanging } from '../terminal/layout.ts';
import { oneLine } from '../terminal/sanitize.ts';
import { bold, cyan, dim, green, yellow } from '../terminal/style.ts';
import { clipEnd } from '../terminal/width.ts';

export interface AdoptFlags extends WriteFlags {
  readonly answer?: readonly string[];
}

type Adoption = ResultOf<'adopt'>;
type Answers = Record<string, string>;

const LONGEST_EXAMPLE = 100;

export async function adopt(context: Context, flags: AdoptFlags): Promise<void> {
  const root = flags.dryRun ? requireRoot(context.cwd) : (await context.project()).root;
  const answers = answersIn(flags.answer ?? []);
  const run = (dryRun: boolean | undefined, expectPlan?: string): Promise<Adoption> =>
    write(root, 'adopt', { answers }, { ...context.host, dryRun, expectPlan });
  const { out, err } = context;
  if (flags.yes || flags.dryRun) {
    const result = await run(flags.dryRun);
    // A dry run keeps standard output for its diff.
    const output = flags.dryRun ? err : out;
    if (!flags.json)
      output.print([
        ...conclusionLines(result, output.columns),
        faultsLine(result),
        ...(flags.dryRun ? openLines(result, err.columns) : []),
      ]);
    return printWriteResult(context, result, flags, () => doneLines(result, out.columns));
  }

  let plan = await run(true);
  if (context.interactive && (await askQuestions(context, plan, answers))) plan = await run(true);
  if (!flags.json || context.interactive) err.print([...conclusionLines(plan, err.columns), faultsLine(plan)]);
  const [file] = [...plan.created, ...plan.updated];
  if (file !== undefined) {
    const lines = [
      t(`Write the field map to ${file}.`, `把字段映射写入 ${file}。`),
      t('No other file changes.', '不会修改其他文件。'),
    ];
    await requireConsent(context, {
      title: t('Adopt', '采用项目的写法'),
      lines,
      action: t('Write', '写入'),
      isHarmless: true,
    });
  }
  const result = file === undefined ? plan : await run(false, plan.planId);
  printWriteResult(context, result, flags, () => doneLines(result, out.columns));
}

/** The id may hold "=" too, and no choice does. */
function answersIn(texts: readonly string[]): Answers {
  const entries = texts.map((text): [string, string] => {
    const [, id, value] = /^(.+)[=＝]([^=＝]+)$/s.exec(text) ?? [];
    if (id !== undefined && value !== undefined) return [id.trim(), value.trim()];
    const example = 'policy:tools.special=tools.deny';
    throw new UsageError(
      'usage',
      t(`--answer takes ID=CHOICE, such as ${example}.`, `--answer 的格式是 ID=选项，例如 ${example}。`),
    );
  });
  return Object.fromEntries(entries);
}

/** Adds to `answers`. Whether any was given. */
async function askQuestions({ err }: Context, { questions }: Adoption, answers: Answers): Promise<boolean> {
  const open = questions.filter(({ id }) => !Object.hasOwn(answers, id));
  const { askSelect } = await import('../terminal/questions.ts');
  for (const [index, { id, question, example, choices }] of open.entries()) {
    err.print([
      ...hanging(`${dim(`${index + 1}/${open.length}`)} `, bold(question), err.columns),
      ...exampleLines(example, err.columns),
    ]);
    const answer = await askSelect({
      title: t('Meaning', '含义'),
      choices: choices.map(({ value, label }) => ({ value, label, hint: value })),
      // Enter alone decides nothing.
      initial: choices.at(-1)?.value,
    });
    if (answer === undefined) throw new Cancelled();
    answers[id] = answer;
    err.print('');
  }
  return open.some(({ id, choices }) => answers[id] !== choices.at(-1)?.value);
}

function exampleLines(example: Adoption['conclusions'][number]['example'], columns: number): string[] {
  if (!example) return [];
  const text = clipEnd(oneLine(example.text ?? ''), Math.min(LONGEST_EXAMPLE, columns - 6));
  const place = `${example.file}:${example.line}`;
  const lines = hanging('    ', `${dim(place)}  ${text}`, columns);
  return lines.length === 1 ? lines : [`    ${dim(place)}`, `      ${text}`];
}

function conclusionLines({ conclusions }: Adoption, columns: number): string[] {
  return [...groupBy(conclusions, ({ kind }) => kind)].flatMap(([kind, own]) => [
    bold(kind),
    ...own.flatMap(({ ours, theirs, evidence, example }) => [
      `  ${ours === 'unsure' || ours === 'left' ? yellow(ours) : ours}: ${cyan(oneLine(theirs))}`,
      ...hanging('    ', evidence, columns),
      ...exampleLines(example, columns),
    ]),
    '',
  ]);
}

function faultsLine({ faults: { before, after }, diff }: Adoption): string {
  const [was, is] = [before, after].map(({ errors, warnings }) =>
    t(`${plural(errors, 'error')} and ${plural(warnings, 'warning')}`, `${errors} 个错误、${warnings} 个警告`),
  );
  return diff === ''
    ? t(`Faults: ${was}.`, `问题：${was}。`)
    : t(`Faults: ${was} before, ${is} after.`, `问题：之前 ${was}，之后 ${is}。`);
}

function openLines({ questions }: Adoption, columns: number): string[] {
  const open = questions.filter(({ answer }) => answer === undefined);
  if (open.length === 0) return [];
  const heading = t(
    `Unsure of ${plural(open.length, 'key')}. Run "trismind-lsp adopt" in a terminal, or answer with:`,
    `有 ${open.length} 个键不确定。请在终端运行 "trismind-lsp adopt"，或用以下选项回答：`,
  );
  const options = open.map(
    ({ id, choices }) =>
      `  --answer "${oneLine(id)}=${choices
        .slice(0, -1)
        .map(({ value }) => value)
        .join('|')}"`,
  );
  return [...hanging('', yellow(heading), columns), ...options];
}

function doneLines(result: Adoption, columns: number): string[] {
  const [file] = [...result.created, ...result.updated];
  const { errors, warnings } = result.faults.after;
  const done =
    file === undefined
      ? t('Nothing new to learn. No file was changed.', '没有新的写法需要学习，未修改任何文件。')
      : green(t(`successfully wrote ${file}`, `已写入 ${file}`));
  const next =
    errors + warnings > 0
      ? [t('"trismind-lsp validate" lists the faults.', '用 "trismind-lsp validate" 查看这些问题。')]
      : [];
  return [done, ...openLines(result, columns), ...next];
}
