import { t } from '../base/language.ts';
import { hasUndecodableName } from '../base/paths.ts';
import { errorCode, Refusal } from '../base/refusal.ts';

export function readOnly(path: string): Refusal {
  return new Refusal(
    'read-only',
    t(`${path} is read-only. Make it writable and try again.`, `${path} 是只读的。请先让它可写，然后重试。`),
  );
}

export function fileChanged(path: string): Refusal {
  return new Refusal(
    'file-changed',
    t(
      `${path} changed after this write was planned, so nothing was written. Try again.`,
      `${path} 在生成写入计划之后发生了变化，因此未写入任何内容。请重试。`,
    ),
  );
}

export function changedMidway(path: string): Refusal {
  return new Refusal(
    'file-changed',
    t(
      `Another program changed ${path} in the middle of this write, so the write does not count. Try again.`,
      `另一个程序在写入过程中修改了 ${path}，因此这次写入不生效。请重试。`,
    ),
  );
}

export function checkoutMoved(): Refusal {
  return new Refusal(
    'file-changed',
    t(
      'Git moved to another commit in the middle of this write, so the write does not count. Try again.',
      'git 在写入过程中切换到了另一个提交，因此这次写入不生效。请重试。',
    ),
  );
}

export function notRemoved(path: string): Refusal {
  return new Refusal('write-failed', t(`${path} could not be removed.`, `无法删除 ${path}。`));
}

export function notUtf8(path: string): Refusal {
  return new Refusal(
    'file-encoding',
    t(
      `${path} is not UTF-8, so editing it would damage it. Save it as UTF-8 and try again.`,
      `${path} 不是 UTF-8 编码，修改会损坏它。请将它保存为 UTF-8 后重试。`,
    ),
  );
}

export function targetExists(path: string, existing = path): Refusal {
  const message =
    existing === path
      ? t(`${path} already exists, and is never overwritten.`, `${path} 已存在，不会被覆盖。`)
      : t(
          `${path} cannot be made, because ${existing} exists, which is the same name on Windows and macOS.`,
          `无法创建 ${path}：${existing} 已存在，在 Windows 和 macOS 上两者是同一个名称。`,
        );
  return new Refusal('target-exists', message);
}

export function throughLink(path: string, link: string): Refusal {
  const message =
    link === path
      ? t(
          `${path} is a link, and nothing is written through a link. Replace the link with a copy of its target.`,
          `${path} 是链接，不会通过链接写入。请用链接目标的副本替换它。`,
        )
      : t(
          `${path} lies behind the link ${link}, and nothing is written through a link. Replace the link with a copy of its target.`,
          `${path} 位于链接 ${link} 之后，不会通过链接写入。请用链接目标的副本替换该链接。`,
        );
  return new Refusal('write-through-link', message);
}

export function outsideRoot(path: string): Refusal {
  return new Refusal(
    'path-outside-root',
    t(
      `"${path}" is not a path among the project's own files, so it is never written.`,
      `"${path}" 不在项目自身的文件范围内，不会被写入。`,
    ),
  );
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new Refusal('cancelled', t('Cancelled. Nothing was changed.', '已取消，未做任何修改。'));
}

/** A system error on `path` as a refusal. Any other error is returned as it is. */
export function explained(error: unknown, path: string): unknown {
  const code = errorCode(error);
  if (error instanceof Refusal || code === undefined) return error;
  const refusal = (name: string, message: string): Refusal => new Refusal(name, message, { cause: error });
  if (code === 'ENOENT' && hasUndecodableName(path)) {
    const message = t(
      `The name of ${path} is not UTF-8, as when an archive from Windows has names in GBK. Rename it, and try again.`,
      `${path} 的名称不是 UTF-8 编码（例如来自 Windows 的压缩包使用 GBK 文件名）。请重命名后重试。`,
    );
    return refusal('file-encoding', message);
  }
  // Windows gives EBUSY for a process's current folder, and EPERM for a folder above that.
  if (process.platform === 'win32' && (code === 'EBUSY' || code === 'EPERM')) {
    return refusal(
      'write-denied',
      t(
        `${path} is in use or protected (${code}). If a terminal stands in it, this one included, go to the project's root with "cd" and try again. Otherwise close what has it open, and check its permissions.`,
        `${path} 正被占用或受保护（${code}）。如果有终端（包括当前终端）位于其中，请先用 "cd" 回到项目根目录再重试；否则请关闭打开它的程序，并检查它的权限。`,
      ),
    );
  }
  switch (code) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return refusal(
        'disk-full',
        t(
          `There is no room on the disk to write ${path} (${code}). Free some space and try again.`,
          `磁盘空间不足，无法写入 ${path}（${code}）。请释放空间后重试。`,
        ),
      );
    case 'EROFS':
      return readOnly(path);
    case 'EACCES':
    case 'EPERM':
    case 'EBUSY':
      return refusal(
        'write-denied',
        t(
          `The system denied access to ${path} (${code}). Check its permissions, and close any program that holds it.`,
          `系统拒绝访问 ${path}（${code}）。请检查它的权限，并关闭占用它的程序。`,
        ),
      );
    case 'EXDEV':
      return refusal(
        'write-failed',
        t(
          `${path} cannot be changed safely, because it is on another file system or layer than the project's root (${code}).`,
          `${path} 与项目根目录不在同一个文件系统或层上，无法安全地修改（${code}）。`,
        ),
      );
    default:
      return refusal('write-failed', t(`${path} could not be written (${code}).`, `无法写入 ${path}（${code}）。`));
  }
}

/** Runs file operations whose failure the user should hear of as a failure of `path`. */
export function about<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw explained(error, path);
  }
}
