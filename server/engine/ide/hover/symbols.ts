import { plural, t } from '../../base/language.ts';
import { CONFIG_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, type SymbolKind, splitMember } from '../../model/reference.ts';
import { nodeNamesOf } from '../../model/resources.ts';
import { existenceOf } from '../../model/symbols.ts';
import { redactData } from '../../secrets/redact.ts';
import { declarationForEditing } from '../symbol-at.ts';
import { descriptionOf, kindLabelOf, shown, portOf, displayNameOf } from './declared.ts';
import { describeGlobal } from './fields.ts';
import { type Block, type Inline, paragraph, separated, shortened } from './markup.ts';
import { describeMcpTool, describeServer, describeTool } from './tools.ts';
import { describeUsers } from './users.ts';
import { shownValueOf } from './variable-value.ts';
import { entryNodeOf } from '../../model/abilities.ts';
import { viewForEditing } from '../half-typed.ts';
import { namesOf } from '../../model/values.ts';
import { RETRIEVAL } from '../../model/fields.ts';
import { variableNameOf } from '../../model/declarations.ts';
import { byKind, FOLDER_KINDS } from '../../base/kinds.ts';

const MAX_VALUE_LENGTH = 1000;
const MAX_LINE_LENGTH = 200;
const MAX_LISTED = 12;

/** `Label: a, b`, or nothing for no values. */
function fact(label: string, values: readonly unknown[]): Block[] {
  const texts = values.filter((value) => typeof value === 'string');
  const inlines: Inline[] = texts
    .slice(0, MAX_LISTED)
    .map((text) => ({ code: shortened(shown(text), MAX_LINE_LENGTH) }));
  if (texts.length > MAX_LISTED) inlines.push('…');
  return texts.length === 0 ? [] : [{ line: [label, ...separated(inlines, t(', ', '、'))] }];
}

type Describe = (project: Project, symbol: SymbolId) => Block[];

/** A description, then what `facts` adds, then the users. */
function withUsers(facts: Describe = () => []): Describe {
  return (project, symbol) => [
    ...paragraph(descriptionOf(project, symbol)),
    ...facts(project, symbol),
    ...describeUsers(project, symbol),
  ];
}

const describeInput: Describe = (project, symbol) => {
  const input = portOf(project, symbol);
  const fallback = redactData(input?.default, splitMember(symbol).name);
  return [
    ...paragraph(descriptionOf(project, symbol)),
    ...fact(t('From: ', '来源：'), [input?.from]),
    ...fact(t('Default: ', '默认值：'), [JSON.stringify(fallback)]),
  ];
};

const describeValue: Describe = (project, symbol) => {
  const value = shownValueOf(project, symbol);
  if (value === undefined && project.facts(CONFIG_FILE).parsed) return [];
  if (value === undefined)
    return paragraph(t('Its value is not shown while the Config does not parse.', 'Config 无法解析时不显示其值。'));
  return [{ source: shortened(JSON.stringify(value, undefined, 2), MAX_VALUE_LENGTH), language: 'json' }];
};

const BODIES: Record<SymbolKind, Describe> = {
  ...byKind(FOLDER_KINDS, () => withUsers()),
  ability: withUsers((project, { id }) => {
    const count = nodeNamesOf(project, id).length;
    const entry = entryNodeOf(viewForEditing(project, 'ability', id));
    const nodes = t(plural(count, 'Node'), `${count} 个 Node`);
    return entry === undefined ? paragraph(nodes) : fact(nodes + t(', starting at ', '，入口为 '), [entry]);
  }),
  node: withUsers((project, { id }) => {
    const { schedule, inputs, outputs } = viewForEditing(project, 'node', id).values;
    return [
      ...fact(t('After: ', '前置 Node：'), schedule?.after ?? []),
      ...fact(t('Inputs: ', '输入：'), namesOf(inputs)),
      ...fact(t('Outputs: ', '输出：'), namesOf(outputs)),
    ];
  }),
  knowledge: withUsers((project, { id }) =>
    fact(t('Source: ', '来源：'), [viewForEditing(project, 'retrieval').get(RETRIEVAL.knowledge.at(id).path)]),
  ),
  tool: describeTool,
  mcp: describeServer,
  'mcp-tool': describeMcpTool,
  input: describeInput,
  output: withUsers(),
  variable: withUsers(describeValue),
  'ability-field': (project, symbol) => paragraph(descriptionOf(project, symbol)),
  global: (project, { id }) => describeGlobal(project, id),
  file: () => [],
};

function titleOf(project: Project, symbol: SymbolId): Block {
  const { kind, id } = symbol;
  const isPort = kind === 'input' || kind === 'output';
  const name = isPort ? splitMember(symbol).name : kind === 'variable' ? variableNameOf(project, id) : id;
  const port = portOf(project, symbol);
  const notes = [
    kind === 'ability' || kind === 'node' ? displayNameOf(project, symbol) : undefined,
    port?.type,
    kind === 'input' && port?.required ? t('required', '必填') : undefined,
  ];
  const note = shortened(shown(notes.filter(Boolean).join(t(', ', '，'))), MAX_LINE_LENGTH);
  return { line: [{ strong: kindLabelOf(kind) }, ' ', { code: name }, note && t(`: ${note}`, `：${note}`)] };
}

/** Empty for a symbol that does not exist: its diagnostic says all there is to say. */
export function describeSymbol(project: Project, symbol: SymbolId): Block[] {
  const existence = existenceOf(project, symbol);
  if (existence === 'missing' || (existence === 'unknown' && !declarationForEditing(project, symbol))) return [];
  return [titleOf(project, symbol), ...BODIES[symbol.kind](project, symbol)];
}
