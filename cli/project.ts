import { t, UsageError } from '../server/engine/api/base.ts';
import { findRoot, openProject, type Project, recoverInterruptedWrite } from '../server/engine/api/index.ts';
import type { Context } from './context.ts';
import { noticeLines } from './render/write.ts';

export function requireRoot(cwd: string): string {
  const root = findRoot(cwd);
  if (root !== undefined) return root;
  throw new UsageError(
    'no-project',
    t(
      `No TrisMind project: neither ${cwd} nor a folder above it holds trismind/config.yaml or trismind/policy.yaml.\nName one with "-C DIR", or create one with "trismind-lsp init".`,
      `没有找到 TrisMind 项目：${cwd} 及其上级目录中都没有 trismind/config.yaml 或 trismind/policy.yaml。\n请用 "-C 目录" 指定项目，或用 "trismind-lsp init" 新建。`,
    ),
  );
}

/** What `Context.project` does by default. */
export async function openProjectAt(context: Context, options: { readonly readOnly?: boolean } = {}): Promise<Project> {
  const notices = await recoverInterruptedWrite(requireRoot(context.cwd), { reportOnly: options.readOnly });
  context.err.print(noticeLines(notices));
  // Undoing an interrupted `init` takes the project away.
  return openProject(requireRoot(context.cwd));
}
