import { availableParallelism } from 'node:os';
import { resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { plural, t } from '../../base/language.ts';
import type { OnProgress } from '../../base/host.ts';
import { endsInSensitiveWord, isHiddenName } from '../../secrets/names.ts';
import { redactText } from '../../secrets/redact.ts';
import { type ImportOutcome, runImport } from './run-import.ts';
import { PACKAGE_NAME } from './runner.ts';

export { findPython } from './find-python.ts';

export interface ImportFailure {
  readonly message: string;
  /** One-based, in `tool.py`. */
  readonly line?: number;
}

export interface ImportOptions {
  /** For each Tool. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const MOST_AT_ONCE = 4;
const MAX_DETAIL_LENGTH = 400;

/** A Tool sees the whole environment and may repeat it. Short values such as `TOKENIZERS_PARALLELISM=1` are settings. */
function secretsInEnvironment(): string[] {
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    endsInSensitiveWord(name) || (isHiddenName(name) && value.length >= 8) ? [value] : [],
  );
}

/** Python's words as one short line, the same on every machine, with no secret. */
function presentable(text: string, root: string, keep: 'start' | 'end' = 'start'): string {
  const line = redactText(stripVTControlCharacters(text), secretsInEnvironment())
    .replaceAll(root + sep, '')
    .replaceAll(`'${PACKAGE_NAME}'`, "'.'")
    .replaceAll(PACKAGE_NAME, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const characters = Array.from(line);
  if (characters.length <= MAX_DETAIL_LENGTH) return line;
  return keep === 'start'
    ? `${characters.slice(0, MAX_DETAIL_LENGTH).join('')}…`
    : `…${characters.slice(-MAX_DETAIL_LENGTH).join('')}`;
}

function failureOf(outcome: ImportOutcome, id: string, root: string, timeoutMs: number): ImportFailure | undefined {
  switch (outcome.kind) {
    case 'imported':
      return undefined;
    case 'timed-out': {
      const seconds = timeoutMs / 1000;
      const message = t(
        `Importing Tool "${id}" took over ${plural(seconds, 'second')} and was stopped. Move slow work into its function.`,
        `导入 Tool "${id}" 超过 ${seconds} 秒，已被终止。请把耗时的操作移到函数内。`,
      );
      return { message };
    }
    case 'died': {
      const { status } = outcome;
      const message = t(
        `Python ended (exit status ${status}) while importing Tool "${id}".`,
        `导入 Tool "${id}" 时 Python 意外结束（退出状态 ${status}）。`,
      );
      return { message: `${message} ${presentable(outcome.stderr, root, 'end')}`.trimEnd() };
    }
    case 'exited':
    case 'raised': {
      const error = presentable(outcome.error, root);
      const message =
        outcome.kind === 'raised'
          ? t(`Importing Tool "${id}" failed: ${error}`, `导入 Tool "${id}" 失败：${error}`)
          : t(
              `Tool "${id}" exits while it is being imported (${error}). Put that code under if __name__ == "__main__".`,
              `Tool "${id}" 在导入时退出（${error}）。请把这段代码放到 if __name__ == "__main__" 之下。`,
            );
      return outcome.line === undefined ? { message } : { message, line: outcome.line };
    }
  }
}

/**
 * Runs each Tool's import and returns the failures, in the order of `ids`. This is the only code that runs a project's own.
 * An abort rejects with the signal's reason, once every process has ended.
 */
export async function importTools(
  root: string,
  python: string,
  ids: readonly string[],
  { timeoutMs = DEFAULT_TIMEOUT_MS, signal, onProgress }: ImportOptions = {},
): Promise<Map<string, ImportFailure>> {
  const folder = resolve(root);
  const failed = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failed.signal]) : failed.signal;
  const failures = new Map<string, ImportFailure | undefined>();
  const showProgress = (): void => onProgress?.(t('Importing Tools', '正在导入 Tool'), failures.size, ids.length);

  const remaining = ids.values();
  const work = async (): Promise<void> => {
    for (const id of remaining) {
      stop.throwIfAborted();
      failures.set(id, failureOf(await runImport(folder, python, id, timeoutMs, stop), id, folder, timeoutMs));
      showProgress();
    }
  };
  showProgress();
  const atOnce = Math.min(MOST_AT_ONCE, Math.max(2, availableParallelism()));
  await Promise.all(Array.from({ length: atOnce }, () => work().catch((error: unknown) => failed.abort(error))));
  stop.throwIfAborted();
  return new Map(
    ids.flatMap((id) => {
      const failure = failures.get(id);
      return failure ? [[id, failure]] : [];
    }),
  );
}
