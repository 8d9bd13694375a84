// The names that a prompt is given, with their values.
import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { typeOf } from '../../schema/wording.ts';
import { redactData } from '../../secrets/redact.ts';
import { Dict, Placeholder, type Value } from '../../syntax/template/evaluate/values.ts';
import { nodeAt } from '../../syntax/yaml/navigate.ts';
import { variableField } from '../declarations.ts';
import { NODE } from '../fields.ts';
import type { Resource } from '../layout.ts';
import type { Project } from '../project.ts';
import type { ScopeRoot } from '../prompt-scope.ts';
import { redactedViewOf } from '../redacted-data.ts';
import { variableId } from '../reference.ts';
import { idsOf } from '../resources.ts';
import { templateGlobalsOf } from '../settings.ts';
import { named, namesOf } from '../values.ts';
import { viewOf } from '../views.ts';
import { readAs, readData, toMaskedValue, toValue, type Written } from './data.ts';

export interface Given {
  readonly inputs?: Readonly<Record<string, unknown>>;
  /** A JSON or YAML map of more inputs. Those in `inputs` win. */
  readonly inputsText?: string;
  /** By `budget.currency`, by that path as a prompt writes it, or by the name of one of the settings' globals. */
  readonly variables?: Readonly<Record<string, unknown>>;
}

export interface InputUse {
  readonly name: string;
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  /** Where its value came from. */
  readonly from: 'given' | 'default' | 'placeholder';
}

export interface Names {
  readonly values: ReadonlyMap<string, Value>;
  readonly inputs: readonly InputUse[];
  /** The inputs and globals that have no value, as a prompt writes them. */
  readonly placeholders: readonly string[];
}

export function namesFor(project: Project, resource: Resource, given: Given): Names {
  const scope = project.scopeOf(resource);
  const inputs = inputsFor(project, resource, given);
  const roots = new Dict([
    ['abilities', scope.roots.includes('abilities') ? abilitiesOf(project) : []],
    ['metadata', configValue(project, 'metadata')],
    ['variables', configValue(project, 'variables')],
    ['inputs', new Dict(inputs.map(({ use, value }) => [use.name, value]))],
  ]);
  const top = new Dict();
  const globals = templateGlobalsOf(project);
  const { variables = {} } = given;
  for (const name of globals) put(top, name.split('.'), new Placeholder(name));
  for (const [key, data] of Object.entries(variables)) {
    const path = globals.includes(key) ? undefined : variablePathOf(project, resource, key);
    const declared = path && viewOf(project, 'config').raw(variableField(variableId(path)));
    const value = toMaskedValue(
      readAs(declared === undefined ? undefined : typeOf(declared), { data }, key),
      path?.join('.') ?? key,
    );
    put(path ? roots : top, path ?? key.split('.'), value);
  }
  // Where roots share a place, a later one's member wins.
  for (const [root, value] of roots.entries() as [ScopeRoot, Value][]) {
    if (!scope.roots.includes(root)) continue;
    if (!(value instanceof Dict)) put(top, scope.paths[root], value);
    else {
      const map = mapAt(top, scope.paths[root]);
      for (const [name, member] of value.entries()) map.set(name, member);
    }
  }
  return {
    values: new Map(top.entries() as [string, Value][]),
    inputs: inputs.map(({ use }) => use),
    placeholders: [
      ...inputs.flatMap(({ value }) => (value instanceof Placeholder ? value.path : [])),
      ...globals.filter((name) => !Object.hasOwn(variables, name)),
    ],
  };
}

function mapAt(top: Dict, path: readonly string[]): Dict {
  return path.reduce((map, key) => {
    const present = map.get(key);
    const child = present instanceof Dict ? present : new Dict();
    map.set(key, child);
    return child;
  }, top);
}

function put(top: Dict, path: readonly string[], value: Value): void {
  mapAt(top, path.slice(0, -1)).set(path.at(-1) ?? '', value);
}

function configValue(project: Project, root: ScopeRoot): Value {
  const [config, field] = [viewOf(project, 'config'), variableField(root)];
  const data = redactedViewOf(project, config).raw(field) ?? {};
  return toValue({ data, node: config.nodeOf(field), text: project.store.text(config.file) });
}

function abilitiesOf(project: Project): Value {
  return idsOf(project, 'ability').map((id) => {
    const { name, description } = viewOf(project, 'ability', id).values;
    const fields = Object.entries({ id, name, description }).filter(([, text]) => text !== undefined);
    return toValue({ data: redactData(Object.fromEntries(fields)) });
  });
}

/** Its path in the Config. A key that is not there is refused only if it is nearly one that is. */
function variablePathOf(project: Project, resource: Resource, key: string): string[] {
  const [written, config] = [key.split('.'), viewOf(project, 'config')];
  const valueOf = (path: readonly string[]): unknown => config.raw(variableField(variableId(path)));
  const read = project.scopeOf(resource).read(written);
  const isRooted = (read?.root === 'variables' || read?.root === 'metadata') && read.names.length > 0;
  const path =
    isRooted && valueOf(['variables', ...written]) === undefined
      ? [read.root, ...read.names]
      : ['variables', ...written];
  const parent = valueOf(path.slice(0, -1));
  const near =
    valueOf(path) === undefined && isRecord(parent) ? nearMisses(path.at(-1) ?? '', Object.keys(parent)) : [];
  if (near.length === 0 && !path.includes('')) return path;
  throw new UsageError(
    'invalid-input',
    t(`There is no variable ${quoted(key)}.`, `没有变量 ${quoted(key)}。`) + didYouMean(near),
  );
}

function givenInputs({ inputs = {}, inputsText = '' }: Given): Map<string, Written> {
  const file = readData(inputsText);
  if (typeof file === 'string' || (file.data !== undefined && !isRecord(file.data))) {
    const message = t(
      'The inputs must be a JSON or YAML map of names to values.',
      '输入必须是从名称到值的 JSON 或 YAML 映射。',
    );
    throw new UsageError('invalid-input', typeof file === 'string' ? `${message} ${file}` : message);
  }
  const written = namesOf(file.data).map(
    (name) => [name, { ...file, data: valueAt(file.data, [name]), node: nodeAt(file.node, [name]) }] as const,
  );
  return new Map<string, Written>([
    ...written,
    ...Object.entries(inputs).map(([name, data]) => [name, { data }] as const),
  ]);
}

function inputsFor(project: Project, resource: Resource, given: Given): { use: InputUse; value: Value }[] {
  const node = resource.kind === 'node' ? viewOf(project, 'node', resource.id) : undefined;
  const [declared, values] = [namesOf(node?.values.inputs), givenInputs(given)];
  const unknown = [...values.keys()].find((name) => !declared.includes(name));
  if (unknown !== undefined) {
    const list = declared.length > 0 ? t(` It has ${declared.join(', ')}.`, `它的输入有 ${declared.join('、')}。`) : '';
    const message = t(`This prompt has no input ${quoted(unknown)}.`, `此 Prompt 没有输入 ${quoted(unknown)}。`);
    throw new UsageError('invalid-input', message + (didYouMean(nearMisses(unknown, declared)) || list));
  }
  return declared.map((name) => {
    const { type, description } = named(node?.values.inputs, name) ?? {};
    const field = NODE.inputs.at(name).default;
    const fallback = node?.has(field)
      ? { data: node.exact(field), node: node.nodeOf(field), text: project.store.text(node.file) }
      : undefined;
    const own = values.get(name);
    const written = own ? readAs(type, own, name) : fallback;
    const from = own ? 'given' : fallback ? 'default' : 'placeholder';
    return {
      use: { name, type, description, default: redactData(fallback?.data, name), from },
      value: written
        ? toMaskedValue(written, name)
        : new Placeholder(project.scopeOf(resource).write('inputs', name).join('.')),
    };
  });
}
