import { isRecord, listAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { Numeral } from '../../../base/numeral.ts';
import { quoted } from '../../../base/text.ts';
import { typesOf } from '../../../schema/wording.ts';
import { ANY, CONFIG, type Field, isField, isWithinField, MCP, POLICY, RETRIEVAL, SKILL } from '../../fields.ts';
import { folderOf } from '../../layout.ts';
import { type Arranged, type Group, referenceKindOf, wordsOf } from '../arranged.ts';
import { shareOfFixedValues, shareOfOwnIds } from './kept.ts';
import { bestOf, type Spot } from './spot.ts';
import { keyOfField, nameOfField, type Survey } from './survey.ts';
import { likeness } from './words.ts';

interface Candidate {
  readonly field: Arranged;
  readonly spot: Spot;
  readonly score: number;
  /** What its values show. Without it, only the key's words speak for it. */
  readonly shown: string | undefined;
}

/** Keys that mean something else under another: `owner.name`. */
const COMMON_KEYS = new Set(['id', 'name', 'description', 'version', 'type', 'path', 'state']);
/** Fields whose key means nothing without that of their group. */
const NEEDING_THEIR_GROUP: readonly Field[] = [POLICY.web, POLICY.files, MCP.auth.type];
/** Other units than ours. */
const OTHER_UNIT = /(?:^|[_-]|[a-z](?=M))(?:ms|millis\w*|min|minutes?)$|毫秒|分钟/i;

function typeOfValue(value: unknown): string {
  if (value instanceof Numeral || typeof value === 'number') return 'number';
  return Array.isArray(value) ? 'array' : isRecord(value) ? 'object' : typeof value;
}

function hasTypeOf({ schema }: Arranged, spot: Spot): boolean {
  const types = typesOf(schema).map((type) => (type === 'integer' ? 'number' : type));
  return types.length === 0 || spot.share((value) => types.includes(typeOfValue(value))) > 0.5;
}

/** Places the fields that hold a plain value, by what the values are and then by the keys' words. */
export function placeValues(survey: Survey, group: Group, base: Spot, promptNames: () => ReadonlySet<string>): void {
  const fields = plainFields(survey, group);
  const candidates = survey
    .freeSpots(base)
    .flatMap((spot) => fields.flatMap((field) => candidateOf(survey, field, spot, base, promptNames) ?? []))
    // A map of the user's own values comes first, as its keys are none of ours.
    .sort((a, b) => Number(b.spot.shape === 'map') - Number(a.spot.shape === 'map') || b.score - a.score);
  for (const { field, spot, shown } of candidates) {
    if (survey.placingsOf(field).length > 0 || survey.isTaken(spot) || survey.holdsTaken(spot)) continue;
    const [ours, key] = [quoted(nameOfField(field)), quoted(spot.key)];
    const byWords = t(
      `No file has ${ours}, and ${key} says the same, with values of the right type.`,
      `没有文件使用 ${ours}，而 ${key} 的含义与它相同，值的类型也相符。`,
    );
    const isRequired = requiredFields(group).includes(field);
    const isWeak = survey.isOpen && shown === undefined && !isRequired;
    settle(survey, field, spot, shown ?? byWords, isWeak);
  }
}

function plainFields(survey: Survey, group: Group): Arranged[] {
  return survey.openFields(group).filter(({ form, schema }) => form === 'value' && !referenceKindOf(schema));
}

function settle(survey: Survey, field: Arranged, spot: Spot, evidence: string, isWeak = false): void {
  survey.placings.push({
    field,
    place: { path: spot.path },
    spot,
    grounds: { evidence, sample: spot.samples[0] },
    isWeak,
  });
  survey.take(spot.path);
}

function candidateOf(
  survey: Survey,
  field: Arranged,
  spot: Spot,
  base: Spot,
  promptNames: () => ReadonlySet<string>,
): Candidate | undefined {
  if (!hasTypeOf(field, spot) || OTHER_UNIT.test(spot.key)) return undefined;
  const words = wordScore(survey, field, spot, base);
  const own = { fileKind: survey.kind, steps: field.steps };
  const found = (bonus: number, shown?: string): Candidate | undefined =>
    words + bonus >= 0.5 ? { field, spot, score: words + bonus + spot.count / base.count / 10, shown } : undefined;

  if (wordsOf(field.schema).length > 0) {
    const share = shareOfFixedValues(field, spot);
    // `transport` with `stdio` and `http` is our `type`, which has a word for each.
    const fitsAnother = (): boolean => survey.openFields().some((other) => shareOfFixedValues(other, spot) === 1);
    if (share < 0.5 || (share < 1 && fitsAnother())) return undefined;
    const values = wordsOf(field.schema).join(', ');
    const shown = t(`Its values are words for ${values}.`, `它的值对应 ${values}。`);
    // Many fields of the Policy take the same values, so there the words must tell which.
    const isAtTop = spot.parent === base || (spot.parent?.parent === base && base.children.size === 1);
    // An input's `schema.type`.
    const isInMember = base.key === ANY && likeness(keyOfField(field), spot.key) === 1;
    if (survey.kind !== 'policy') return found(words > 0 || isAtTop || isInMember ? 0.7 : 0, shown);
    return found(0, isField(own, POLICY.tools.default_control) ? shown : undefined);
  }
  if (keyOfField(field) === 'id' || isField(own, SKILL.name)) {
    if (shareOfOwnIds(spot) <= 0.5) return undefined;
    return found(0.9, t("Its value is the name of the file's folder.", '它的值就是文件所在目录的名称。'));
  }
  if (isField(own, MCP.url) && spot.share((value) => /^https?:\/\//.test(String(value))) > 0.5)
    return found(0.45, t('Its values are web addresses.', '它的值是网址。'));
  const folder = folderOf({ kind: 'knowledge', id: '' });
  if (isField(own, RETRIEVAL.knowledge.at().path) && spot.share((value) => String(value).includes(folder)) > 0.5)
    return found(1, t('Its values are folders of Knowledge.', '它的值是 Knowledge 的目录。'));
  if (isField(own, CONFIG.variables)) {
    const read = [...spot.children.keys()].filter((key) => promptNames().has(key) && !COMMON_KEYS.has(key));
    const shown = t(
      `Prompts read its keys, such as ${quoted(read[0] ?? '')}.`,
      `Prompt 会读取它的键，例如 ${quoted(read[0] ?? '')}。`,
    );
    const isWrapper = spot.count === base.count && base.children.size === 1;
    if (read.length > 0 && !isWrapper) return found(0.6 - spot.path.length / 50, shown);
  }
  // A word among others is too little for a key as common as `name`, unless the others only say whose it is.
  return words < 0.7 &&
    COMMON_KEYS.has(keyOfField(field)) &&
    !/^(?:node|ability|skill|server|tool|agent|project|app|节点|能力|技能|项目|工具)/i.test(spot.key)
    ? undefined
    : found(0);
}

/** How well the keys on the way to a place fit a field and its group. */
function wordScore(survey: Survey, field: Arranged, spot: Spot, base: Spot): number {
  const [key, groupKey = ''] = [keyOfField(field), field.steps.at(-2)];
  const above: Spot[] = [];
  for (let outer = spot.parent; outer && outer !== base; outer = outer.parent) above.push(outer);
  // `model: {name: …}`
  const isOwnValue =
    above[0] && /^(?:name|id|value|名称)$/.test(spot.key) && likeness(key, above[0].key) === 1 && !COMMON_KEYS.has(key);
  const own = isOwnValue ? 1.1 : likeness(key, spot.key) + (spot.key === key ? 0.05 : 0);
  const inGroup = groupKey !== ANY && [spot, ...above].some((each) => likeness(groupKey, each.key) > 0);
  const ours = { fileKind: survey.kind, steps: field.steps };
  if (own === 0 || (!inGroup && NEEDING_THEIR_GROUP.some((group) => isWithinField(ours, group)))) return 0;
  const isFitting = (outer: Spot): boolean =>
    likeness('wrapper', outer.key) > 0 || likeness(groupKey, outer.key) > 0 || holdsFields(survey, outer);
  const trust = above.every(isFitting) || isOwnValue ? 1 : COMMON_KEYS.has(key) ? 0 : 0.6;
  return (own + (inGroup ? 0.15 : 0) - above.length / 50) * trust;
}

/** Whether a map is the only key of its file, or has several keys with words for ours. */
function holdsFields({ fields }: Survey, spot: Spot): boolean {
  const isField = (key: string): boolean => fields.some((field) => likeness(keyOfField(field), key) === 1);
  return spot.parent?.children.size === 1 || [...spot.children.keys()].filter(isField).length > 1;
}

/** The fields under a group that each file, or each member, must have. */
export function requiredFields(group: Group): Arranged[] {
  return [...group.children]
    .filter(([key]) => listAt(group.schema, 'required').includes(key))
    .flatMap(([, field]) => (field.form === 'group' ? requiredFields(field) : [field]));
}

/** A required text that no file has is the text that they all have, each its own. The name is the shortest. */
export function placeByElimination(survey: Survey): void {
  const required = requiredFields(survey.root);
  for (const field of plainFields(survey, survey.root)) {
    const key = keyOfField(field);
    if (!required.includes(field) || wordsOf(field.schema).length > 0) continue;
    if ([...survey.top.children.values()].some((spot) => survey.typoOf(spot) === key)) continue;
    const isOwnText = (spot: Spot): boolean =>
      spot.share((value) => typeof value === 'string') === 1 &&
      spot.count >= survey.top.count * 0.6 &&
      new Set(spot.some.map(({ value }) => value)).size > spot.some.length * 0.6 &&
      (spot.count > 1 || likeness(key, spot.key) > 0);
    const spot = bestOf(survey.freeSpots().filter(isOwnText), (each) => {
      const length = each.share((value) => String(value).length);
      return likeness(key, each.key) * 2 + (key === 'name' ? 1 / (1 + length) : length / (1 + length));
    });
    const ours = quoted(nameOfField(field));
    const evidence = t(
      `No file has the required ${ours}, and each has a text of its own here.`,
      `没有文件包含必填的 ${ours}，而每个文件在这里都有各自的文本。`,
    );
    if (spot) settle(survey, field, spot, evidence);
  }
}
