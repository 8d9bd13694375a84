import { isRecord, recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import type { Notice } from '../../base/change.ts';
import type { Permission } from '../../model/python-effects.ts';

/** A tool as the server describes it, under the keys of `config.yaml`. */
export interface OfferedTool {
  readonly name: string;
  readonly description?: string;
  readonly permissions: readonly Permission[];
  readonly input_schema?: Record<string, unknown>;
  readonly output_schema?: Record<string, unknown>;
}

export interface OfferedTools {
  readonly tools: readonly OfferedTool[];
  /** What was left out, and why. */
  readonly notices: readonly Notice[];
}

/** Leaves room for the levels above a schema in `config.yaml`. */
const MAX_SCHEMA_DEPTH = MAX_NESTING - 10;

/** Takes what is usable from each item of `tools/list`. `clean` keeps a credential that the server echoes out of the project. */
export function readOfferedTools(items: readonly unknown[], clean: (text: string) => string): OfferedTools {
  const tools = new Map<string, OfferedTool>();
  const notices: Notice[] = [];
  for (const [index, item] of items.entries()) {
    const name = valueAt(item, ['name']);
    if (typeof name !== 'string' || name.trim() === '' || name === '*') {
      notices.push(unnamed(index + 1));
    } else if (tools.has(name)) notices.push(repeated(name));
    else tools.set(name, readTool(name, item, clean, notices));
  }
  return { tools: [...tools.values()], notices };
}

/** By the specification, a tool that says nothing of itself may write, may destroy, and reaches the open world. */
export function proposePermissions(annotations: Record<string, unknown>): Permission[] {
  const readOnly = annotations.readOnlyHint === true;
  const permissions: Permission[] = [readOnly ? 'read' : 'write'];
  if (!readOnly && annotations.destructiveHint !== false) permissions.push('destructive');
  if (annotations.openWorldHint !== false) permissions.push('network');
  return permissions;
}

function readTool(name: string, item: unknown, clean: (text: string) => string, notices: Notice[]): OfferedTool {
  const usable = <Value>(key: string, fits: (value: unknown) => value is Value): Value | undefined => {
    const value = valueAt(item, [key]) ?? undefined;
    if (value === undefined) return undefined;
    if (fits(value)) return mapStrings(value, clean);
    notices.push(unusable(name, key));
    return undefined;
  };
  const isSchema = (value: unknown): value is Record<string, unknown> =>
    isRecord(value) && fitsIn(value, MAX_SCHEMA_DEPTH);
  return {
    name,
    description: usable('description', (value) => typeof value === 'string') || undefined,
    permissions: proposePermissions(recordAt(item, 'annotations')),
    input_schema: usable('inputSchema', isSchema),
    output_schema: usable('outputSchema', isSchema),
  };
}

/** Whether data is nested no deeper than `depth`. */
export function fitsIn(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => fitsIn(inner, depth - 1));
}

/** The round trip also makes `-0` and `1e999` what they will be when they are read back. */
function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(
    JSON.stringify(value, (_key, inner: unknown) => (typeof inner === 'string' ? change(inner) : inner)),
  );
}

function unnamed(position: number): Notice {
  return {
    code: 'mcp-tool-skipped',
    message: t(
      `The server's tool number ${position} was left out: it has no name that a project can refer to.`,
      `已跳过服务器的第 ${position} 个工具：它没有可供项目引用的名称。`,
    ),
  };
}

function repeated(name: string): Notice {
  return {
    code: 'mcp-tool-skipped',
    message: t(
      `The server lists "${name}" more than once. The first is kept.`,
      `服务器多次列出 "${name}"，已保留第一个。`,
    ),
  };
}

function unusable(name: string, key: string): Notice {
  return {
    code: 'mcp-tool-incomplete',
    message: t(
      `The ${key} of "${name}" was left out: it has the wrong type, or is nested too deeply.`,
      `已略去 "${name}" 的 ${key}：类型不对，或嵌套过深。`,
    ),
  };
}
