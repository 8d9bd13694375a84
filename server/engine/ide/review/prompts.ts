import { t } from '../../base/language.ts';
import { FILE_START } from '../../base/text.ts';
import { fragmentsOf, promptFileOf, templateOf } from '../../model/fragments.ts';
import { folderOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { sizeOfPrompt } from '../../model/render/size.ts';
import { type Comparison, listed, type Pair, TIE } from './comparison.ts';
import { changedLineOf, noteIgnoreComments } from './files.ts';

/** Spares nearly every prompt a parse. */
const MAY_INCLUDE = /\{%[-+]?\s*(?:include|import|from|extends)\b/;

function fragmentFilesOf(project: Project, resource: Resource): readonly string[] {
  const prompt = promptFileOf(project, resource);
  return prompt !== undefined && MAY_INCLUDE.test(project.store.text(prompt) ?? '')
    ? fragmentsOf(project, resource).files
    : [];
}

/** The fragments of a prompt that may differ, each with its earlier path. */
export function touchedFragmentsOf(comparison: Comparison, was: Resource, is: Resource): Pair['fragments'] {
  const prompt = promptFileOf(comparison.after, is);
  if (prompt === undefined || !MAY_INCLUDE.test(comparison.after.store.text(prompt) ?? '')) return [];
  const [earlier, later] = [fragmentFilesOf(comparison.before, was), fragmentFilesOf(comparison.after, is)];
  const gone = earlier.filter((file) => !later.includes(file));
  // One that took another's place is compared with it, so that a fragment that only moved is no change.
  const pairs = later.map((file) => ({ is: file, was: earlier.includes(file) ? file : (gone.shift() ?? file) }));
  return [...pairs, ...gone.map((file) => ({ was: file, is: file }))].filter(
    (pair) => !comparison.isSame(pair.was, pair.is),
  );
}

/** One change for a prompt, whether its own file or a fragment was edited. */
export function comparePrompt(comparison: Comparison, pair: Pair): void {
  const { before, after } = comparison;
  const [was, is] = [promptFileOf(before, pair.was), promptFileOf(after, pair.is)];
  if (was === undefined || is === undefined) return;
  const own = comparison.isSame(was, is) ? [] : [{ was, is }];
  const edits = [...own, ...pair.fragments].flatMap((files) => {
    if (!files.is.startsWith(`${folderOf(pair.is)}/`)) noteIgnoreComments(comparison, pair.is, files.is, files.was);
    if (![parses(comparison, before, files.was), parses(comparison, after, files.is)].every(Boolean)) return [];
    const line = changedLineOf(comparison, files.was, files.is, 'template');
    return line === undefined ? [] : { file: files.is, line };
  });
  const [first] = edits;
  if (!first) return;
  const fragments = edits.map(({ file }) => file).filter((file) => file !== is);
  const what =
    fragments.length === edits.length
      ? t(`The prompt changed, through ${listed(fragments)}.`, `Prompt 因片段 ${listed(fragments)} 而改变。`)
      : t('The prompt changed.', 'Prompt 已更改。');
  const [from, to] = [sizeOfPrompt(before, pair.was), sizeOfPrompt(after, pair.is)];
  const tokens = from === undefined || to === undefined ? undefined : { before: from, after: to };
  const message = what + (tokens ? growthOf(tokens.after - tokens.before, tokens.before) : '');
  comparison.add({
    code: 'prompt-changed',
    ...pair.is,
    ...first,
    message,
    ...(tokens && { tokens }),
    feltBy: [TIE.self(pair.is.id)],
  });
}

function growthOf(step: number, from: number): string {
  const figures = `${from} → ${from + step}`;
  const signed = `${step < 0 ? '-' : '+'}${Math.abs(step)}`;
  return t(` Tokens: ${figures} (${signed}).`, `Token 数：${figures}（${signed}）。`);
}

function parses(comparison: Comparison, side: Project, file: string): boolean {
  const template = templateOf(side, file);
  if (!template) return !side.fileTypeAt(file) || comparison.understands(side, file);
  const [fault = { ...FILE_START, message: '' }] = template.faults;
  if (!template.parsed) comparison.noteUnread(side, { ...fault, file }, fault.message);
  return template.parsed;
}
