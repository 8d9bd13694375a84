import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import type { SyntaxProblem } from '../problem.ts';
import type { ImportedPath, Job, Reply } from './jobs.ts';
import type { ScriptLanguage } from './language.ts';
import { problemOf, tooComplex } from './messages.ts';
import type { PythonCalls, PythonModule, PythonNames } from './outline.ts';
import { ParserThread, type Ticket } from './thread.ts';

export { mayBeScript, type ScriptLanguage, scriptLanguageOf } from './language.ts';

const RUN_FROM_SOURCE = import.meta.url.endsWith('.ts');
const thread = new ParserThread(
  new URL(RUN_FROM_SOURCE ? '../../../../dist/script-worker.js' : './script-worker.js', import.meta.url),
);

/** In characters of text; each entry counts a little more, for its findings. */
const PREFETCH_BUDGET = 8_000_000;
const weightOf = (job: Job): number => job.text.length + 200;

/** By text, oldest first. */
const prefetched = new Map<string, Ticket>();
let prefetchedWeight = 0;
let failures = 0;

export const parserFailures = (): number => failures;

const kindOf = (job: Job): string => (job.task === 'check' ? job.language : job.task);

function forget({ job }: Ticket): void {
  prefetched.delete(job.text);
  prefetchedWeight -= weightOf(job);
}

function prefetch(job: Job): void {
  if (prefetched.has(job.text)) return;
  thread.collect();
  const fits = (): boolean => prefetchedWeight + weightOf(job) <= PREFETCH_BUDGET;
  for (const oldest of prefetched.values()) {
    if (fits() || !oldest.reply) break;
    forget(oldest);
  }
  if (!fits()) return;
  prefetched.set(job.text, thread.submit(job));
  prefetchedWeight += weightOf(job);
}

function run(job: Job): Exclude<Reply, { status: 'unavailable' }> {
  const early = prefetched.get(job.text);
  const reply = thread.wait(early && kindOf(early.job) === kindOf(job) ? early : thread.submit(job));
  if (reply.status !== 'done') failures++;
  if (reply.status !== 'unavailable') return reply;
  if (early) forget(early);
  throw new Refusal(
    'parser-unavailable',
    t(
      `The script parser cannot start: ${reply.reason}. Reinstall trismind-lsp.`,
      `脚本解析器无法启动：${reply.reason}。请重新安装 trismind-lsp。`,
    ),
  );
}

/** The first syntax fault. Like the other blocking calls here, it throws a Refusal only if the parser cannot start. */
export function checkScript(language: ScriptLanguage, text: string): SyntaxProblem | undefined {
  return problemOf(language, text, run({ task: 'check', language, text }));
}

export function readPythonModule(text: string): PythonModule {
  const reply = run({ task: 'outline', text });
  const outline = reply.status === 'done' ? reply.findings.outline : undefined;
  return { problem: problemOf('python', text, reply), functions: [], relativeImports: [], ...outline };
}

/** The modules that a JavaScript or TypeScript file names; none for another language. */
export function importedPathsOf(language: ScriptLanguage, text: string): ImportedPath[] {
  if (language === 'python' || language === 'shell' || language === 'json' || language === 'jsonc') return [];
  const reply = run({ task: 'imports', language, text });
  return (reply.status === 'done' && reply.findings.imports) || [];
}

/** `undefined` if the text does not parse. */
export function pythonCalls(text: string): PythonCalls | undefined {
  const reply = run({ task: 'calls', text });
  return reply.status === 'done' ? reply.findings.calls : undefined;
}

/** Empty if the text does not parse. */
export function pythonNames(text: string, name: string): PythonNames {
  const reply = run({ task: 'uses', name, text });
  // An empty answer here would let a rename go ahead half done.
  if (reply.status === 'crashed') throw new Refusal('limit-exceeded', tooComplex('python'));
  return reply.findings.names ?? { variables: [], imports: [], attributes: [] };
}

/** Queues the work, so that a later `readPythonModule` finds it done. Never keeps the process alive. */
export function prefetchPythonModule(text: string): void {
  prefetch({ task: 'outline', text });
}

/** Queues the work, so that a later `checkScript` finds it done. Never keeps the process alive. */
export function prefetchScript(language: ScriptLanguage, text: string): void {
  prefetch({ task: 'check', language, text });
}

// The parser's code is compiled as it is first reached, so the sample is a typical Tool.
const SAMPLE =
  'import os\ndef f(a: int = 1) -> dict[str, int]:\n    """d"""\n    if a:\n        return {"a": os.g(f"{a}")}\n';

/** Never keeps the process alive. */
export function startLoadingPython(): void {
  prefetchPythonModule(SAMPLE);
}

/**
 * Loads Python's parser, and resolves when a call would no longer wait for that. It never rejects.
 * So that it can be awaited, it keeps the process alive until then.
 */
export function warmScriptParsers(): Promise<void> {
  return thread.answered(thread.submit({ task: 'outline', text: SAMPLE }));
}
