import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../base/refusal.ts';
import { t } from '../base/language.ts';

/** An editor may give a URI, and only some shells expand `~`. */
export function absolutePath(path: string, from: string): string {
  if (!path.startsWith('file://'))
    return resolve(
      from,
      path.replace(/^~(?=[\\/])/, () => homedir()),
    );
  try {
    return fileURLToPath(path);
  } catch {
    throw new UsageError('usage', t(`${path} is not a file on this machine.`, `${path} 不是本机上的文件。`));
  }
}
