import { isRecord, listAt, recordAt } from '../../base/data.ts';
import { type Field, MCP, RETRIEVAL } from '../fields.ts';
import { folderOf } from '../layout.ts';
import { reach } from './arranged.ts';
import type { Dialect } from './dialect.ts';

/** Fills in the fields that a project lacks, and whose value then goes without saying. */
export function addInferred({ kind, root }: Dialect, data: Record<string, unknown>): void {
  const lacks = ({ fileKind, steps }: Field): boolean =>
    fileKind === kind && reach(root, steps).field.form === 'absent';
  if (lacks(MCP.type) && (data.url ?? data.command) !== undefined)
    data.type = data.url === undefined ? 'local' : 'remote';
  if (lacks(MCP.tools.at().enabled)) for (const tool of listAt(data, 'tools')) if (isRecord(tool)) tool.enabled = true;
  if (!lacks(RETRIEVAL.knowledge.at().path)) return;
  for (const [id, entry] of Object.entries(recordAt(data, 'knowledge')))
    if (isRecord(entry)) entry.path = folderOf({ kind: 'knowledge', id });
}
