import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { UsageError } from '../base/refusal.ts';
import { defineWrite } from './operation.ts';
import { planImport } from '../refactor/mcp/plan-import.ts';

export const importMcpServers = defineWrite({
  name: 'mcp.import',
  input: z.object({ path: z.string() }),
  async prepare({ root }, { path }) {
    const { readHostFile } = await import('../host/mcp/host-file.ts');
    return readHostFile(absolutePath(path, root), root);
  },
  plan: (project, _input, file) => planImport(project, file),
});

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
