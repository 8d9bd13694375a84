import { didYouMean, nearMisses, SCHEMA_KINDS, t, UsageError } from '../../server/engine/api/base.ts';
import { bundledSchemaJson, findRoot } from '../../server/engine/api/index.ts';
import type { Context } from '../context.ts';

/** In a project, the schema is in that project's spelling. */
export async function printSchema(context: Context, name: string): Promise<void> {
  // Knowledge is described in retrieval.yaml.
  const kind = SCHEMA_KINDS.find((known) => known === (name === 'knowledge' ? 'retrieval' : name));
  if (!kind) {
    const [hint, kinds] = [didYouMean(nearMisses(name, SCHEMA_KINDS)), SCHEMA_KINDS.join(', ')];
    throw new UsageError(
      'unknown-schema',
      t(
        `No schema is named "${name}".${hint} There are: ${kinds}.`,
        `没有名为 "${name}" 的 schema。${hint}可选值：${kinds}。`,
      ),
    );
  }
  const project = findRoot(context.cwd) === undefined ? undefined : await context.project({ readOnly: true });
  context.out.json(project?.spellingOf(kind).json ?? bundledSchemaJson(kind));
}
