import { commandFor, quoted, t, UsageError } from '../../engine/api/base.ts';
import type { Session } from '../session.ts';
import type { ServedProject } from '../workspace/served-project.ts';

/** The project at or around `root`, or else the only one. */
export async function chooseProject({ workspace }: Session, root: string | undefined): Promise<ServedProject> {
  if (root !== undefined) {
    const served = workspace.find(root)?.served;
    await served?.recovery;
    if (served) return served;
    throw new UsageError(
      'no-project',
      t(
        `${quoted(root)} is not the URI of a place in an open TrisMind project.`,
        `${quoted(root)} 不是任何已打开的 TrisMind 项目中某个位置的 URI。`,
      ),
    );
  }
  const projects = await workspace.discovered();
  if (projects.length > 1) {
    const roots = projects.map((served) => served.root.uri).join(', ');
    throw new UsageError(
      'root-required',
      t(
        `Several projects are open. Give one as "root": ${roots}`,
        `已打开多个项目，请用 "root" 指定其中一个：${roots}`,
      ),
    );
  }
  if (projects[0]) return projects[0];
  throw new UsageError(
    'no-project',
    t(
      `No TrisMind project is open: no folder here holds trismind/config.yaml or trismind/policy.yaml. Run ${commandFor('init')} to make one.`,
      `没有打开的 TrisMind 项目：这里没有任何目录包含 trismind/config.yaml 或 trismind/policy.yaml。可以运行 ${commandFor('init')} 创建一个。`,
    ),
  );
}
