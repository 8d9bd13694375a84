import { t } from '../server/engine/base/language.ts';
import { UsageError } from '../server/engine/base/refusal.ts';
import { recoverInterruptedWrite } from '../server/engine/host/transaction/transaction.ts';
import { openProject } from '../server/engine/host/open.ts';
import type { Project } from '../server/engine/model/project.ts';
import { findRoot } from '../server/engine/host/root.ts';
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
