import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { didYouMean, errorCode, nearMisses, quoted, Refusal, t } from '../../server/engine/api/base.ts';
import { findProgram, isBareName, NOT_IN_CURRENT_FOLDER } from '../../server/engine/api/operations.ts';
import type { Context } from '../context.ts';
import { lendTerminal } from '../terminal/keyboard.ts';
import { dim } from '../terminal/style.ts';
import { typedPath } from './paths.ts';
import { splitWords } from './words.ts';

/** `ide PATH`. The editor gets an absolute path, which it cannot take for an option, and none of the shell's secrets. */
export async function openInEditor({ cwd, err, interactive }: Context, typed: string): Promise<void> {
  const path = fileToOpen(cwd, typed);
  const [program = 'code', ...args] = editorCommand();
  if (!existsSync(path)) err.print(dim(t(`${typed} is a new file.`, `${typed} 是一个新文件。`)));
  // In a script, standard input holds the lines that are still to run.
  const options: SpawnOptions = { cwd, stdio: [interactive ? 'inherit' : 'ignore', 'inherit', 'inherit'] };
  const name = quoted(program);
  const status = await lendTerminal(() => runEditor(program, [...args, path], options)).catch((error: unknown) => {
    const cause = errorCode(error);
    if (cause === undefined || error instanceof Refusal) throw error;
    throw new Refusal(
      'editor-missing',
      t(
        `Cannot start the editor ${name} (${cause}). Set VISUAL or EDITOR to the one you use.`,
        `无法启动编辑器 ${name}（${cause}）。请把 VISUAL 或 EDITOR 设为你使用的编辑器。`,
      ),
    );
  });
  if (status === 0) return;
  throw new Refusal(
    'editor-failed',
    t(`The editor ${name} ended with ${status}.`, `编辑器 ${name} 异常退出（${status}）。`),
  );
}

function editorCommand(): string[] {
  const setting = process.env.VISUAL?.trim() || process.env.EDITOR?.trim() || '';
  // `C:\Program Files\…\editor.exe` is often set without quotes.
  if (/[\\/]/.test(setting) && existsSync(setting)) return [setting];
  return splitWords(setting).map(({ text }, at) => (at === 0 && text.startsWith('~') ? typedPath('', text) : text));
}

/** A file may be new, such as a Node's `dod.md`, unless it looks like a slip. */
function fileToOpen(root: string, typed: string): string {
  // A place copied from a report ends in `:line:column`.
  const existing = [typed, typed.replace(/(?::\d+){1,2}$/, '')].map((text) => typedPath(root, text)).find(existsSync);
  if (existing !== undefined) return existing;
  const path = typedPath(root, typed);
  const name = basename(path);
  const hasFolder = existsSync(dirname(path)) && statSync(dirname(path)).isDirectory();
  const near = hasFolder ? nearMisses(name, readdirSync(dirname(path))) : [];
  if (hasFolder && near.length === 0) return path;
  const shown = quoted(typed);
  const advice = didYouMean(near.map((other) => typed.slice(0, -name.length) + other));
  throw new Refusal(
    'not-found',
    t(`There is no ${shown}.`, `${shown} 不存在。`) +
      (advice || t(" Paths start at the project's root.", '路径从项目根目录算起。')),
  );
}

async function endOf(child: ChildProcess): Promise<number | string> {
  await once(child, 'exit');
  return child.exitCode ?? child.signalCode ?? 0;
}

async function runEditor(written: string, args: string[], options: SpawnOptions): Promise<number | string> {
  const program = isBareName(written) ? findProgram(written) : resolve(written);
  try {
    return await endOf(spawn(program, args, options));
  } catch (error) {
    if (process.platform !== 'win32') throw error;
  }
  // On Windows `code` is a batch file, which only cmd.exe can run. That gets no path that it could read as commands.
  if (/[&|<>^%!"]/.test(args.at(-1) ?? '')) {
    throw new Refusal(
      'editor-failed',
      t(
        'This path cannot be given safely to a batch file. Set VISUAL to the .exe of your editor.',
        '该路径无法安全地传给批处理文件。请把 VISUAL 设为编辑器的 .exe 文件。',
      ),
    );
  }
  const env = { ...process.env, ...NOT_IN_CURRENT_FOLDER };
  return endOf((await import('cross-spawn')).default(program, args, { ...options, env }));
}
