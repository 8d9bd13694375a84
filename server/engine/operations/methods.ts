import { relative, resolve } from 'node:path';
import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { isAbsolutePath, isWithin, withSlashes } from '../base/paths.ts';
import { UsageError } from '../base/refusal.ts';
import { quoted, withoutBom } from '../base/text.ts';
import { spellAsOnDisk } from '../db/walk.ts';
import { openProject } from '../host/open.ts';
import { findRoot, isFolder, isRoot } from '../host/root.ts';
import { recoverInterruptedWrite } from '../host/transaction/transaction.ts';
import { CONFIG_FILE, POLICY_FILE } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { parseExactInput, parseInput } from './input.ts';
import { WRITE_FLAGS } from './operation.ts';
import { isWrite, loadOperation, type MethodName, type QueryName, type WriteName } from './registry.ts';
import { query, write } from './run.ts';

/** A project as the library's caller named it. */
export interface Place {
  readonly root: string;
  readonly files: ReadonlyMap<string, string>;
}

const FOLDER = z.object({ folder: z.string() });
const OPTIONS = z.object({
  language: z.optional(z.enum(['en', 'zh'])),
  files: z.optional(z.record(z.string(), z.string())),
});

export function placeOf(folder: unknown, options: unknown): Place {
  const start = resolve(parseInput(FOLDER, { folder }).folder);
  const files = Object.entries(parseExactInput('openProject', OPTIONS, options).files ?? {});
  // The text laid over a folder can make a project of it. A misspelt folder must not open the project around it.
  const isMarked = files.some(([path]) => isMarker(withSlashes(relative(start, resolve(start, path)))));
  const root = isMarked ? start : isFolder(start) ? findRoot(start) : undefined;
  if (root === undefined) throw noProject(start);
  return { root, files: new Map(files.map(([path, text]) => [pathInside(root, path), text])) };
}

/** Gives the operation's JSON, which shares nothing with the engine. */
export async function callMethod(place: Place, name: MethodName, argument: unknown): Promise<unknown> {
  const operation = await loadOperation(name);
  const writes = isWrite(operation);
  const shape = { ...operation.input.shape, ...(writes ? WRITE_FLAGS.shape : {}) };
  const input = parseExactInput(name, z.object(shape), argument);
  const { root, files } = place;
  if (!writes) await recoverInterruptedWrite(root);
  if (!isRoot(root) && (writes || ![...files.keys()].some(isMarker))) throw noProject(root);

  const project = projectAt(place);
  const { dryRun, expectPlan } = parseInput(WRITE_FLAGS, input);
  const result: unknown = writes
    ? await write(root, name as WriteName, argument as never, {
        dryRun: dryRun ?? false,
        expectPlan: expectPlan ?? undefined,
        seen: files.size > 0 ? project : undefined,
      })
    : await query(project, name as QueryName, argument as never);
  return JSON.parse(JSON.stringify(result ?? null));
}

function projectAt({ root, files }: Place): Project {
  // Text that equals the disk's stands in no write's way.
  const saved = openProject(root).store;
  const project = openProject(root);
  for (const [given, text] of files) {
    const path = spellAsOnDisk(saved, given);
    if (saved.text(path) !== withoutBom(text)) project.store.setUnsaved(path, text);
  }
  return project;
}

const isMarker = (path: string): boolean => path === CONFIG_FILE || path === POLICY_FILE;

function pathInside(root: string, given: string): string {
  const path = withSlashes(relative(root, resolve(root, given)));
  if (path !== '' && !isWithin('..', path) && !isAbsolutePath(path)) return path;
  throw new UsageError(
    'invalid-input',
    t(
      `${quoted(given)} in "files" is not a file inside ${root}.`,
      `"files" 中的 ${quoted(given)} 不是 ${root} 之内的文件。`,
    ),
  );
}

function noProject(folder: string): UsageError {
  return new UsageError(
    'no-project',
    t(
      `No TrisMind project: ${folder} is not a folder in or under one that holds ${CONFIG_FILE} or ${POLICY_FILE}.`,
      `没有找到 TrisMind 项目：${folder} 不是包含 ${CONFIG_FILE} 或 ${POLICY_FILE} 的目录，也不是其下的目录。`,
    ),
  );
}
