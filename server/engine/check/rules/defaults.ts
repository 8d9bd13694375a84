import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { NODE } from '../../model/fields.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { named, namesOf } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import type { Rewrite } from '../../syntax/problem.ts';
import { MAY_BE_TYPED, pythonValue } from '../../syntax/yaml/python-value.ts';
import { quoting, writing } from '../../syntax/yaml/rewrites.ts';
import type { YamlScalar } from '../../syntax/yaml/tree.ts';
import { defineRule, EXAMPLE_NODE, mend } from './rule.ts';

export const defaultType = defineRule({
  code: 'default-type',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      "An input's `default` is not of the input's type, or not among its values.",
      '输入的 `default` 与该输入的类型或允许的取值不符。',
    ),
  why: () =>
    t(
      'The Node gets a value that it does not expect, and only on the runs that leave the input out.',
      'Node 会收到不符合预期的值，而且只在没有传入该输入时才会暴露。',
    ),
  ...mend(
    EXAMPLE_NODE,
    (value) => `name: Respond\ninputs:\n  nights:\n    type: integer\n    default: ${value}\n`,
    'a few',
    '3',
  ),
});

export const PORT_TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object']);

export function fitsType(given: string, wanted: string): boolean {
  return given === wanted || (given === 'integer' && wanted === 'number');
}

function typeOf(value: unknown): string {
  if (value instanceof Date) return 'date';
  return Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

/** Something else fills in a variable or a template. */
const isFilledIn = (value: unknown): boolean => typeof value === 'string' && /\$\{|\{\{/.test(value);

/** What is wrong with a default, given its input's allowed values and the schema of its items. */
function brokenLimit(name: string, value: unknown, allowed: unknown, items: unknown): string | undefined {
  if (Array.isArray(allowed) && !allowed.some((each) => isDeepStrictEqual(each, value)))
    return t(
      `The default of the input ${quoted(name)} is not among its allowed values.`,
      `输入 ${quoted(name)} 的默认值不在其允许的取值之中。`,
    );
  const wanted = isRecord(items) && typeof items.type === 'string' ? items.type : '';
  if (!Array.isArray(value) || !PORT_TYPES.has(wanted)) return undefined;
  const fits = (item: unknown): boolean =>
    isFilledIn(item) ||
    fitsType(typeOf(item), wanted) ||
    (typeof item === 'string' && fitsType(typeOf(pythonValue(item)), wanted));
  if (value.every(fits)) return undefined;
  return t(
    `The items of the input ${quoted(name)} have type ${wanted}, but an item of its default does not.`,
    `输入 ${quoted(name)} 各项的类型是 ${wanted}，但其默认值中有一项不是。`,
  );
}

export function checkDefaults(project: Project, resource: Resource): Diagnostic[] {
  const view = viewOf(project, 'node', resource.id);
  const { inputs } = view.values;
  return namesOf(inputs).flatMap((name): Diagnostic[] => {
    const port = NODE.inputs.at(name);
    const field = port.default;
    const [wanted = '', value] = [named(inputs, name)?.type, view.raw(field)];
    if (value === undefined || isFilledIn(value)) return [];
    const broken = brokenLimit(name, value, view.raw(port.enum), view.raw(port.items));
    if (broken && (!PORT_TYPES.has(wanted) || fitsType(typeOf(value), wanted)))
      return [{ ...view.valueLocation(field), code: 'default-type', message: broken, path: view.pathOf(field) }];
    if (!PORT_TYPES.has(wanted)) return [];
    if (fitsType(typeOf(value), wanted) && !(typeof value === 'string' && MAY_BE_TYPED.test(value))) return [];
    const written = view.nodeOf(field);
    const scalar = written?.kind === 'scalar' ? written : undefined;
    const given = typeOf(typeof value === 'string' && scalar?.style === 'plain' ? pythonValue(value) : value);
    const place = view.valueLocation(field);
    if (fitsType(given, wanted) || project.facts(view.file).faults.some(({ start }) => start === place.start))
      return [];
    const message = t(
      `The input ${quoted(name)} has type ${wanted}, but its default has type ${given}.`,
      `输入 ${quoted(name)} 的类型是 ${wanted}，但其默认值的类型是 ${given}。`,
    );
    const rewrites = scalar && retyping(project.store.text(view.file) ?? '', scalar, wanted);
    return [{ ...place, code: 'default-type', message, path: view.pathOf(field), rewrites }];
  });
}

function retyping(text: string, scalar: YamlScalar, wanted: string): Rewrite[] {
  if (wanted === 'string') return [quoting(text, scalar)];
  const value = String(scalar.value);
  const isBare = /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(value);
  return isBare && fitsType(typeOf(pythonValue(value)), wanted) ? [writing(value, scalar)] : [];
}
