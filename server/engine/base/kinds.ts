import { type Phrase, t } from './language.ts';
import { joinPath } from './paths.ts';

/** `guide` is Markdown that names its Ability's Nodes, and `linking` Markdown that links to its resource's files. */
export type FileFormat = 'yaml' | 'frontmatter' | 'template' | 'python' | 'markdown' | 'guide' | 'linking' | 'manifest';

export interface KindFile {
  readonly name: string;
  readonly format: FileFormat;
  readonly optional?: true;
}

export interface Kind {
  /** As the manual writes it, in either language. */
  readonly label: string;
  /** What it is for. The kinds that the manual does not name have none, and no commands. */
  readonly summary?: Phrase;
  /** The folder of a kind's only resource, or else the one that holds a folder for each. */
  readonly folder: string;
  /** The id of its only resource. */
  readonly sole?: string;
  /** The first stands for the resource. If it holds YAML, its schema is `schemas/<kind>.schema.json`. */
  readonly files: readonly KindFile[];
  /** An id for the help of `new`, where a resource can start from a scaffold. */
  readonly example?: string;
}

/** Every kind of resource. The layout, the schemas, the commands and the labels derive from this table. */
const TABLE = {
  ability: {
    label: 'Ability',
    summary: () => t('what the agent can do', 'Agent 可以选择和调用的能力'),
    folder: 'abilities',
    files: [
      { name: 'ability.yaml', format: 'yaml' },
      { name: 'ability.md', format: 'guide' },
    ],
    example: 'booking',
  },
  node: {
    label: 'Node',
    summary: () => t('the steps of an Ability', 'Ability 内部的执行单元'),
    // Inside its Ability's folder.
    folder: 'nodes',
    files: [
      { name: 'node.yaml', format: 'yaml' },
      { name: 'prompt.md', format: 'template' },
      { name: 'description.md', format: 'markdown' },
      { name: 'requirements.md', format: 'markdown', optional: true },
      { name: 'dod.md', format: 'markdown', optional: true },
    ],
    example: 'booking/pay',
  },
  skill: {
    label: 'Skill',
    summary: () => t('reusable procedures and rules', '可复用的流程或规则'),
    folder: 'skills',
    files: [{ name: 'SKILL.md', format: 'frontmatter' }],
    example: 'parse-intent',
  },
  tool: {
    label: 'Tool',
    summary: () => t('local Python Tools', '本地 Python Tool'),
    folder: 'tools/local',
    files: [
      { name: 'tool.py', format: 'python' },
      { name: 'README.md', format: 'linking' },
    ],
    example: 'weather_query',
  },
  mcp: {
    label: 'MCP',
    summary: () => t('MCP servers and their tools', 'MCP 服务器及其工具'),
    folder: 'tools/mcp',
    files: [{ name: 'config.yaml', format: 'yaml' }],
  },
  knowledge: {
    label: 'Knowledge',
    summary: () => t('documents to search', '可检索的知识库'),
    folder: 'knowledge',
    files: [],
  },
  prompt: {
    label: 'Prompt',
    summary: () => t("the Manager Agent's prompt", 'Manager Agent 的提示'),
    folder: 'prompts',
    sole: 'system',
    files: [{ name: 'system.md', format: 'template' }],
  },
  policy: {
    label: 'Policy',
    summary: () => t('what is allowed, asked or denied', '允许、确认或拒绝哪些操作'),
    folder: 'trismind',
    sole: 'policy',
    files: [{ name: 'policy.yaml', format: 'yaml' }],
  },
  config: {
    label: 'Config',
    summary: () => t("the project's configuration", '项目配置'),
    folder: 'trismind',
    sole: 'config',
    files: [{ name: 'config.yaml', format: 'yaml' }],
  },
  retrieval: {
    label: 'Retrieval',
    folder: 'knowledge',
    sole: 'retrieval',
    files: [{ name: 'retrieval.yaml', format: 'yaml', optional: true }],
  },
  settings: {
    label: 'Project',
    folder: '',
    sole: 'settings',
    files: [{ name: '.trismind-lsp.yaml', format: 'yaml', optional: true }],
  },
  tasks: {
    label: 'Trellis',
    // Each folder in it is a task, and may hold these files.
    folder: '.trellis/tasks',
    sole: 'tasks',
    files: [
      { name: 'implement.jsonl', format: 'manifest', optional: true },
      { name: 'check.jsonl', format: 'manifest', optional: true },
    ],
  },
} as const satisfies Record<string, Kind>;

export type ResourceKind = keyof typeof TABLE;
type KindWith<Part> = { [Each in ResourceKind]: (typeof TABLE)[Each] extends Part ? Each : never }[ResourceKind];

/** The kinds of the manual. */
export type PublicKind = KindWith<{ summary: Phrase }>;
export type SoleKind = KindWith<{ sole: string }>;
/** The kinds that a user can create and delete: each resource is a folder. */
export type FolderKind = Exclude<ResourceKind, SoleKind>;
export type ScaffoldedKind = KindWith<{ example: string }>;
export type SchemaKind = KindWith<{ files: readonly [{ format: 'yaml' | 'frontmatter' }, ...unknown[]] }>;

export const KINDS: typeof TABLE & Readonly<Record<ResourceKind, Kind>> = TABLE;

const rowOf = (kind: string): Kind | undefined =>
  Object.hasOwn(TABLE, kind) ? TABLE[kind as ResourceKind] : undefined;

export const RESOURCE_KINDS = Object.keys(TABLE) as readonly ResourceKind[];
export const PUBLIC_KINDS = RESOURCE_KINDS.filter((kind): kind is PublicKind => !!rowOf(kind)?.summary);
export const FOLDER_KINDS = RESOURCE_KINDS.filter(isFolderKind);
export const SCHEMA_KINDS = RESOURCE_KINDS.filter(isSchemaKind);

export function isFolderKind(kind: string): kind is FolderKind {
  const row = rowOf(kind);
  return row !== undefined && row.sole === undefined;
}

/** What a key declares, and a prompt or another Node names. */
export const MEMBER_KINDS = ['input', 'output', 'variable'] as const;
export type MemberKind = (typeof MEMBER_KINDS)[number];
/** What `references` can look for. */
export const SOUGHT_KINDS = [...FOLDER_KINDS, 'mcp-tool', ...MEMBER_KINDS] as const;

export const SCAFFOLDED_KINDS = FOLDER_KINDS.filter(isScaffoldedKind);

export function isScaffoldedKind(kind: string): kind is ScaffoldedKind {
  return rowOf(kind)?.example !== undefined;
}

export function isSchemaKind(kind: string): kind is SchemaKind {
  const format = rowOf(kind)?.files[0]?.format;
  return format === 'yaml' || format === 'frontmatter';
}

/** One value for each of these kinds. */
export function byKind<Each extends ResourceKind, Value>(
  kinds: readonly Each[],
  valueOf: (kind: Each) => Value,
): Record<Each, Value> {
  return Object.fromEntries(kinds.map((kind) => [kind, valueOf(kind)])) as Record<Each, Value>;
}

export function mainFileOfSole(kind: SoleKind): string {
  const { folder, files } = TABLE[kind];
  return joinPath(folder, files[0].name);
}
