import { isDeepStrictEqual } from 'node:util';
import { SCHEMA_KINDS } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { levelIn } from '../../check/opt-in.ts';
import { RULES } from '../../check/rules/index.ts';
import { isOptIn, type Rule } from '../../check/rules/rule.ts';
import { type Field, memberIn, SETTINGS } from '../../model/fields.ts';
import { soleResource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { ruleSettingsOf, schemaPathOf } from '../../model/settings.ts';
import { permissionsOfTool } from '../../model/tool-permissions.ts';
import { namesOf } from '../../model/values.ts';
import { type Comparison, listed, type Place, TIE } from './comparison.ts';
import { noteValue } from './values.ts';
import { type Difference, within, YamlPair } from './yaml-pair.ts';

const SUBJECT = soleResource('settings');
const LEVELS = ['off', 'warning', 'error'];

function weakened(comparison: Comparison, place: Place, message: string, feltBy: string[] = []): void {
  comparison.add({ code: 'check-weakened', ...SUBJECT, ...place, message, feltBy });
}

export function compareSettings(comparison: Comparison): void {
  const yaml = new YamlPair(comparison, 'settings');
  const told = [
    ...compareLevels(comparison, yaml),
    ...compareIgnored(comparison, yaml),
    ...compareDeclarations(comparison, yaml),
  ];
  const differences = yaml.differences().filter((difference) => !within(difference, ...told));
  const [first, ...rest] = differences.filter((difference) => within(difference, SETTINGS.fields));
  if (first) {
    const keys = [first, ...rest].map(({ steps }) => steps.slice(1).join('.') || steps.join('.'));
    const message = t(
      `The field map changed, and with it what is checked: ${listed(keys)}.`,
      `字段映射已更改，校验的内容也随之改变：${listed(keys)}。`,
    );
    weakened(comparison, yaml.placeOf(first), message);
  }
  for (const difference of differences) {
    if (within(difference, SETTINGS.fields) || isOnlyReordered(difference)) continue;
    const isWeaker =
      within(difference, SETTINGS.schemas) || (within(difference, SETTINGS.template) && gainsItem(difference));
    noteValue(comparison, yaml, SUBJECT, difference, isWeaker ? { code: 'check-weakened' } : {});
  }
}

const itemsOf = (value: unknown): unknown[] => [value ?? []].flat();
const gainsItem = ({ before, after }: Pick<Difference, 'before' | 'after'>): boolean =>
  itemsOf(after).some((item) => !itemsOf(before).includes(item));
const isOnlyReordered = ({ before, after }: Difference): boolean =>
  !gainsItem({ before, after }) && !gainsItem({ before: after, after: before });

/** A rule's level in the files of one glob, or where no override applies. */
function levelAt(project: Project, rule: Rule, glob: string | undefined): number {
  const layers = ruleSettingsOf(project).layers.filter(
    (layer) => !layer.globs || (glob !== undefined && layer.globs.includes(glob)),
  );
  const set = layers
    .map(({ levels }) => LEVELS.indexOf(String(levelIn(levels, rule.code))))
    .findLast((rank) => rank >= 0);
  return set ?? (isOptIn(rule) ? 0 : LEVELS.indexOf(rule.level));
}

/** Each of these three gives the fields that it has told of. */
function compareLevels(comparison: Comparison, yaml: YamlPair<'settings'>): Field[] {
  const { before, after } = comparison;
  const [earlier = [], later = []] = [before, after].map((side) => ruleSettingsOf(side).layers);
  const globs = new Set([...later, ...earlier].flatMap((layer) => layer.globs ?? []));
  const isLowered = (rule: Rule, glob?: string): boolean => levelAt(after, rule, glob) < levelAt(before, rule, glob);
  const told: Field[] = [];
  for (const rule of RULES) {
    const where = isLowered(rule) ? [] : [...globs].filter((glob) => isLowered(rule, glob));
    if (where.length === 0 && !isLowered(rule)) continue;
    const [glob] = where;
    const [from, to] = [before, after].map((side) => LEVELS[levelAt(side, rule, glob)]);
    const override = later.findLastIndex((layer) => glob !== undefined && layer.globs?.includes(glob)) - 1;
    const levels =
      glob === undefined ? SETTINGS.rules : override < 0 ? SETTINGS.overrides : SETTINGS.overrides.at(override).rules;
    const keys = [rule.code, rule.group ?? rule.code].map((key) => ({ ...levels, steps: [...levels.steps, key] }));
    const scope = glob === undefined ? '' : t(` in ${listed(where)}`, `（范围：${listed(where)}）`);
    const message = t(
      `The rule ${quoted(rule.code)} is lowered${scope}: ${from} → ${to}.`,
      `规则 ${quoted(rule.code)} 被降级${scope}：${from} → ${to}。`,
    );
    weakened(comparison, yaml.placeOfField(keys.find((key) => yaml.after.has(key)) ?? levels), message);
    told.push(...(glob === undefined ? keys : [SETTINGS.overrides]));
  }
  if (told.includes(SETTINGS.overrides) || !mayHideMore(earlier, later)) return told;
  const message = t(
    'The overrides apply to other files or in another order, which may lower a rule.',
    'overrides 的适用文件或顺序已更改，可能使规则降级。',
  );
  weakened(comparison, yaml.placeOfField(SETTINGS.overrides), message);
  return [...told, SETTINGS.overrides];
}

type Layers = ReturnType<typeof ruleSettingsOf>['layers'];

/** Globs may overlap, so the order of the overrides counts, and so does what they leave out with `!`. */
function mayHideMore(earlier: Layers, later: Layers): boolean {
  const shared = (own: Layers, others: Layers): Layers =>
    own.filter((layer) => others.some((other) => isDeepStrictEqual(layer, other)));
  const exceptions = (layers: Layers): string[] =>
    layers.flatMap(({ globs = [] }) => globs.filter((glob) => glob.startsWith('!'))).sort();
  return (
    !isDeepStrictEqual(shared(earlier, later), shared(later, earlier)) ||
    !isDeepStrictEqual(exceptions(earlier), exceptions(later))
  );
}

function compareIgnored(comparison: Comparison, yaml: YamlPair<'settings'>): Field[] {
  const [earlier = [], later = []] = [comparison.before, comparison.after].map((side) => ruleSettingsOf(side).ignored);
  const hidden = [
    ...later.filter((glob) => !glob.startsWith('!') && !earlier.includes(glob)),
    ...earlier
      .filter((glob) => glob.startsWith('!') && !later.includes(glob) && later.length > 0)
      .map((glob) => glob.slice(1)),
  ];
  for (const glob of hidden) {
    const message = t(`Faults in ${quoted(glob)} are now ignored.`, `${quoted(glob)} 中的问题现在会被忽略。`);
    weakened(comparison, yaml.placeOfField(SETTINGS.ignore.at(later.indexOf(glob))), message);
  }
  return hidden.length > 0 ? [SETTINGS.ignore] : [];
}

/** The audit believes what is declared, so a Tool that is declared to do less is checked less. */
function compareDeclarations(comparison: Comparison, yaml: YamlPair<'settings'>): Field[] {
  const { before, after, renames } = comparison;
  const touched = yaml
    .differencesIn(SETTINGS.permissions)
    .map(({ field }) => String(memberIn(field, SETTINGS.permissions)));
  const declared = namesOf(yaml.before.values.permissions);
  return touched.flatMap((id): Field[] => {
    const [tool, field] = [{ kind: 'tool', id } as const, SETTINGS.permissions.at(id)];
    if (declared.includes(id) && (comparison.isOnlyIn(before, tool) || renames.idOf(tool) !== id)) return [field];
    const [earlier, later] = [permissionsOfTool(before, renames.formerOf('tool', id)), permissionsOfTool(after, id)];
    const lost = earlier.permissions.filter((each) => !later.permissions.includes(each)).join(', ');
    if (!lost) return isDeepStrictEqual(earlier, later) ? [field] : [];
    const message = t(
      `The Tool ${quoted(id)} no longer counts as: ${lost}.`,
      `Tool ${quoted(id)} 不再被视为具有：${lost}。`,
    );
    weakened(comparison, yaml.placeOfField(field), message, [TIE.uses(tool)]);
    return [field];
  });
}

/** The project's own schemas lie in files that belong to no resource. */
export function compareOwnSchemas(comparison: Comparison): void {
  const { before, after } = comparison;
  for (const kind of SCHEMA_KINDS) {
    const file = schemaPathOf(after, kind)?.replaceAll('\\', '/').replace(/^\.\//, '');
    if (file === undefined || schemaPathOf(before, kind) !== schemaPathOf(after, kind)) continue;
    const [was, is] = [before, after].map((side) => side.store.text(file)?.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1'));
    const message = t(
      `The project's own schema for ${quoted(kind)} changed.`,
      `项目自定义的 ${quoted(kind)} schema 已更改。`,
    );
    if (was !== is) weakened(comparison, { file, line: 1 }, message);
  }
}
