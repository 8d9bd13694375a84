import { nameOf, type PublicKind, stringAt, t } from '../../../server/engine/api/base.ts';
import { faultOfFile, itemsOf, keyedFileOf, type ListItem, query } from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { noticeLines } from '../../render/write.ts';
import type { JsonOptions } from '../../run-query.ts';
import { records, table } from '../../terminal/layout.ts';
import { bold } from '../../terminal/style.ts';
import { valueText } from './value-text.ts';

export interface ListFlags extends JsonOptions {
  /** Only the Nodes of this Ability. */
  readonly ability?: string;
}

type Column<Item> = readonly [header: string, cell: (item: Item) => string | number | null];
type View<Kind extends PublicKind> = (items: readonly ListItem<Kind>[], width: number, flags: ListFlags) => string[];

export async function printList<Kind extends PublicKind>(
  context: Context,
  kind: Kind,
  flags: ListFlags = {},
): Promise<void> {
  const project = await context.project();
  const { ability } = flags;
  // An empty list must not pass for an empty file.
  const fault = kind === 'policy' || kind === 'config' ? faultOfFile(project, keyedFileOf(kind)) : undefined;
  if (fault) context.err.print(noticeLines([{ code: 'file-broken', message: fault }]));
  if (flags.json) context.out.json(await query(project, 'list', { kind, ability }, context.host));
  else
    context.out.print(
      (VIEWS[kind] ?? plainView)(
        itemsOf(project, kind, { ability, env: context.host.env }),
        context.out.columns,
        flags,
      ),
    );
}

const yesNo = (value: boolean): string => (value ? t('yes', '是') : t('no', '否'));
const presence = (value: boolean): string => (value ? t('present', '存在') : t('absent', '缺失'));
const users = ({ used_by }: { used_by: readonly string[] }): string | null => used_by.join(', ') || null;
const nameColumn = (): Column<{ id: string }> => [t('name', '名称'), ({ id }) => id];
const pathColumn = (end = ''): Column<{ path: string }> => [t('path', '路径'), ({ path }) => path + end];
const textOf = (cell: string | number | null): string => String(cell ?? '-').replace(/\s*\n\s*/g, ' ');

function asTable<Item>(items: readonly Item[], width: number, columns: readonly Column<Item>[]): string[] {
  const rows = items.map((item) => columns.map(([, cell]) => textOf(cell(item))));
  return table(
    columns.map(([header]) => header),
    rows,
    width,
  );
}

function asRecords<Item>(
  items: readonly Item[],
  width: number,
  [title, ...columns]: [Column<Item>, ...Column<Item>[]],
): string[] {
  const shown = items.map((item) => ({
    title: textOf(title[1](item)),
    fields: columns.map(([label, cell]) => [label, textOf(cell(item))] as const),
  }));
  return records(shown, width);
}

function serverColumns(brief: boolean): Column<ListItem<'mcp'>>[] {
  const unlessBrief = (column: Column<ListItem<'mcp'>>): Column<ListItem<'mcp'>>[] => (brief ? [] : [column]);
  return [
    nameColumn(),
    [t('type', '类型'), ({ type }) => type],
    ...unlessBrief([t('endpoint', '地址'), ({ endpoint }) => endpoint]),
    [t('state', '状态'), ({ state }) => state],
    ...unlessBrief([t('auth', '认证'), ({ auth }) => auth]),
    [t('tools', '工具数'), ({ tools }) => tools],
    [t('enabled', '已启用'), ({ enabled }) => enabled],
  ];
}

const keyColumns = (): Column<ListItem<'config'>>[] => [
  ['key', ({ key }) => key],
  [t('value', '值'), ({ value }) => (typeof value === 'string' ? `'${value}'` : valueText(value))],
];

const plainView = (items: readonly object[], width: number): string[] =>
  asTable(items, width, [
    [t('name', '名称'), (item) => stringAt(item, 'id') ?? null],
    [t('path', '路径'), (item) => stringAt(item, 'path') ?? null],
  ]);

const VIEWS: { readonly [Kind in PublicKind]?: View<Kind> } = {
  ability: (items, width) =>
    asRecords(items, width, [
      nameColumn(),
      [t('name', '名称'), ({ name }) => name],
      [t('description', '说明'), ({ description }) => description],
      ['nodes', ({ nodes }) => nodes],
      pathColumn('/'),
    ]),
  node: (items, width, { ability }) =>
    asRecords(items, width, [
      ['id', ({ id }) => (ability === undefined ? id : nameOf(id))],
      [t('name', '名称'), ({ name }) => name],
      [t('entry', '入口'), ({ entry }) => yesNo(entry)],
      ['requirements', ({ requirements }) => presence(requirements)],
      ['dod', ({ dod }) => presence(dod)],
      pathColumn('/'),
    ]),
  skill: (items, width) =>
    asTable(items, width, [
      nameColumn(),
      ['scripts', ({ scripts }) => scripts],
      ['templates', ({ templates }) => templates],
      ['references', ({ references }) => references],
      ['assets', ({ assets }) => assets],
      pathColumn(),
      [t('used_by', '引用位置'), users],
    ]),
  tool: (items, width) => [
    bold(t('Local tools', '本地 Tool')),
    ...asTable(
      items.filter((item) => item.kind === 'tool'),
      width,
      [
        nameColumn(),
        [t('entry', '入口'), ({ entry }) => entry],
        [t('function', '函数'), (item) => item.function],
        [t('refs', '引用位置'), users],
      ],
    ),
    '',
    bold(t('MCP servers', 'MCP 服务器')),
    ...asTable(
      items.filter((item) => item.kind === 'mcp'),
      width,
      serverColumns(true),
    ),
  ],
  mcp: (items, width) => asTable(items, width, serverColumns(false)),
  knowledge: (items, width) =>
    asTable(items, width, [
      nameColumn(),
      [t('files', '文件数'), ({ files }) => files],
      [t('format', '格式'), ({ format }) => format],
      [t('external', '外部'), ({ external }) => yesNo(external)],
      [t('modified', '修改时间'), ({ modified }) => modified && localTime(modified)],
      pathColumn(),
    ]),
  prompt: (items, width) =>
    asTable(items, width, [
      nameColumn(),
      pathColumn(),
      [t('purpose', '用途'), ({ purpose }) => purpose],
      [t('status', '状态'), ({ status }) => presence(status)],
      [t('size', '大小'), ({ status, size }) => (status ? sizeText(size) : null)],
    ]),
  policy: (items, width) => asTable(items, width, [...keyColumns(), [t('source', '来源'), ({ source }) => source]]),
  config: (items, width) => asTable(items, width, keyColumns()),
};

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

function sizeText(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
