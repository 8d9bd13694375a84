import * as z from 'zod/mini';
import { type Host, quoted, t, UsageError, type WriteSummary } from '../../engine/api/base.ts';
import { parseInput, parseWriteFlags, requireFolderPlace, write } from '../../engine/api/operations.ts';
import { loadParsers } from '../diagnostics/parsers.ts';
import type { Session } from '../session.ts';
import { pathOfUri } from '../uris.ts';

const FOLDER = z.looseObject({ root: z.string() });

/** The one write that comes before a project: its `root` is the folder to make one in. */
export async function runInit(session: Session, argument: unknown, host: Host): Promise<WriteSummary> {
  const { root, ...rest } = parseInput(FOLDER, argument);
  const { dryRun, expectPlan, confirmed: _confirmed, ...input } = parseWriteFlags(rest);
  const folder = pathOfUri(root);
  if (folder === undefined) {
    const message = t(`${quoted(root)} is not the URI of a folder.`, `${quoted(root)} 不是目录的 URI。`);
    throw new UsageError('invalid-input', message);
  }
  requireFolderPlace(folder);
  await loadParsers();
  const options = { ...host, dryRun: dryRun ?? false, expectPlan: expectPlan ?? undefined };
  const result = await write(folder, 'init', input, options);
  if (dryRun) return result;
  await session.workspace.reload();
  await session.scheduler.settled();
  return result;
}
