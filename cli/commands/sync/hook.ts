import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { plural, type ReportedDiagnostic, stringAt, t, valueAt, withoutBom } from '../../../server/engine/api/base.ts';
import { findRoot, openProject, spellAsOnDisk, validate, withTraces } from '../../../server/engine/api/index.ts';
import { clipped, PLATFORMS, requirePlatform } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { pathsFrom } from '../../render/repository.ts';
import { oneLine } from '../../terminal/sanitize.ts';

/** Together they stay under the 10,000 characters at which platforms cut a hook's text. */
const FAULTS_SHOWN = 20;
const LINE_LENGTH = 400;
/** Some hosts ignore a hook's matcher, and run it after every tool. */
const EDITING_TOOL = /edit|write|create|replace|patch|insert|delete/i;
/** Where Codex, VS Code and opencode put the text of an `apply_patch`. Copilot's arguments are that text. */
const PATCH_KEYS = ['command', 'input', 'patchText'];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/**
 * Reads a platform's event from stdin and answers in its form. Faults do not change the exit code:
 * 1 would keep them from the model, and 2 makes some platforms hide the edit's own result.
 */
export async function answerHook(context: Context, platform: string): Promise<void> {
  const named = requirePlatform(platform);
  const event = process.stdin.isTTY ? undefined : parsed(await readAll(process.stdin));
  const borrower =
    named === 'claude' ? Object.values(PLATFORMS).find((one) => one.borrowsHooks?.sent(event)) : undefined;
  const faults = await faultsAfter(event, context.cwd, borrower?.borrowsHooks?.file);
  const json = JSON.stringify(faults === undefined ? {} : (borrower ?? PLATFORMS[named]).hooks.reply(faults));
  // ASCII passes unharmed through any code page of a Windows shell.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  context.out.write(`${json.replace(/[^ -~]/g, escape)}\n`);
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(withoutBom(value)) : value;
  } catch {
    return undefined;
  }
}

function editedFilesOf(event: unknown, cwd: string): string[] {
  const given = valueAt(event, ['tool_input']) ?? valueAt(event, ['toolArgs']);
  const input = parsed(given);
  const path = stringAt(input, 'file_path') ?? stringAt(input, 'filePath') ?? stringAt(input, 'path');
  const texts = [input ?? given, ...PATCH_KEYS.map((key) => valueAt(input, [key]))].flat();
  const patched = texts.flatMap((text) => (typeof text === 'string' ? [...text.matchAll(PATCHED_FILE)] : []));
  return (path === undefined ? patched.map(([, file = '']) => file.trim()) : [path]).map((file) => resolve(cwd, file));
}

/** A deleted file still tells which project to check, even if its folder went with it. */
function rootOf(file: string): string | undefined {
  const folder = dirname(file);
  return existsSync(folder) || folder === file ? findRoot(folder) : rootOf(folder);
}

/**
 * Each project that was edited is checked whole, because an edit in one file breaks references in others.
 * One with our hook in `ownHooks` is skipped: the host runs that too.
 */
async function faultsAfter(event: unknown, startedIn: string, ownHooks?: string): Promise<string | undefined> {
  const tool = stringAt(event, 'tool_name') ?? stringAt(event, 'toolName');
  if (tool !== undefined && !EDITING_TOOL.test(tool)) return undefined;
  const cwd = resolve(startedIn, stringAt(event, 'cwd') ?? '');
  const edited = editedFilesOf(event, cwd);
  const roots = edited.map(rootOf);
  if (!edited.some((file) => existsSync(file))) roots.push(findRoot(cwd) ?? findRoot(startedIn));

  const own: ReportedDiagnostic[] = [];
  const elsewhere: ReportedDiagnostic[] = [];
  for (const root of new Set(roots)) {
    if (root === undefined) continue;
    const project = openProject(root);
    // Apart from the project that is validated, whose reads are traced.
    const { store } = openProject(root);
    if (ownHooks !== undefined && store.text(ownHooks)?.includes('agent-hook')) continue;
    const files = new Set(edited.map(pathsFrom(root, root)).map((file) => spellAsOnDisk(store, file)));
    const shown = pathsFrom(cwd, root);
    for (const fault of (await withTraces(project, () => validate(project))).report.diagnostics) {
      const list = files.has(fault.file) ? own : fault.severity === 'error' ? elsewhere : undefined;
      list?.push({ ...fault, file: shown(fault.file) });
    }
  }
  return own.length + elsewhere.length === 0 ? undefined : describe([...own, ...elsewhere]);
}

function describe(faults: readonly ReportedDiagnostic[]): string {
  const [count, more] = [faults.length, faults.length - FAULTS_SHOWN];
  const lines = faults
    .slice(0, FAULTS_SHOWN)
    .map(({ file, line, column, severity, code, message }) =>
      clipped(oneLine(`${file}:${line}:${column}: ${severity} [${code}]: ${message}`), LINE_LENGTH),
    );
  return [
    t(
      `After this edit, trismind-lsp finds ${plural(count, 'fault')} in the project:`,
      `本次编辑后，trismind-lsp 在项目中发现 ${count} 个问题：`,
    ),
    ...lines,
    ...(more > 0
      ? [t(`"trismind-lsp validate" shows ${more} more.`, `另有 ${more} 个，可用 "trismind-lsp validate" 查看。`)]
      : []),
  ].join('\n');
}
