import { groupBy, isRecord } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { nameOf } from '../../../base/paths.ts';
import { quoted } from '../../../base/text.ts';
import { typesOf } from '../../../schema/wording.ts';
import { ANY, type Field, isField, MCP, NODE, RETRIEVAL } from '../../fields.ts';
import { abilityOf, folderOf, POLICY_FILE } from '../../layout.ts';
import { hasResource } from '../../resources.ts';
import { textsIn } from '../../unread.ts';
import { type Arranged, type Members, referenceKindOf, wordsOf } from '../arranged.ts';
import { formatPlace, type Place } from '../place.ts';
import { keepFields, shareOfFixedValues } from './kept.ts';
import type { PromptReads } from './prompts.ts';
import { bestOf, type Name, shareOf, type Spot } from './spot.ts';
import { keyOfField, nameOfField, type Survey } from './survey.ts';
import { placeValues } from './values.ts';
import { fixedValueOf, likeness } from './words.ts';

interface Candidate {
  readonly field: Members;
  readonly spot: Spot;
  readonly place: Place;
  readonly score: number;
  readonly evidence: string;
}

const SCHEMA_WORDS = /^(?:\$\w+|type|properties|required|additionalProperties|title|description)$/;

/** Whether a place is a JSON Schema, and no map of members that has one called `properties`. */
function isJsonSchema(spot: Spot | undefined): boolean {
  const properties = spot?.children.get('properties');
  if (!spot || properties?.shape !== 'map' || properties.children.get('type')?.shape === 'scalar') return false;
  return (
    spot.children.get('type')?.shape === 'scalar' || [...spot.children.keys()].every((key) => SCHEMA_WORDS.test(key))
  );
}

/** Places the inputs, the outputs, a server's tools or the Knowledge, and then the fields of each member. */
export function placeMembers(survey: Survey, prompts: PromptReads): void {
  const fields = survey.openFields().filter((field) => field.form === 'members');
  const spots =
    fields.length === 0 ? [] : [...(survey.kind === 'retrieval' ? [survey.top] : []), ...survey.freeSpots()];
  const judge = new Judge(survey, prompts);
  const candidates = fields
    .flatMap((field): Candidate[] => {
      const spot = survey.top.at(field.path);
      if (!survey.hasLine(field)) return spots.flatMap((each) => judge.candidateOf(field, each) ?? []);
      return spot ? [{ field, spot, place: field.container, score: Infinity, evidence: '' }] : [];
    })
    .sort((a, b) => b.score - a.score || 0);
  const chosen: Candidate[] = [];
  for (const candidate of candidates) {
    const { field, spot, place, evidence } = candidate;
    if (survey.placingsOf(field).length > 0 || (survey.isTaken(spot) && !survey.hasLine(field))) continue;
    const overlaps = (other: Spot): boolean =>
      [spot, other].some((a, i, both) => a.path.every((key, at) => key === both[1 - i]?.path[at]));
    if (chosen.some((other) => overlaps(other.spot))) continue;
    const isUsual = formatPlace(place) === formatPlace(field.container);
    survey.placings.push({ field, place, spot, grounds: isUsual ? undefined : { evidence, sample: spot.samples[0] } });
    chosen.push(candidate);
  }
  for (const { spot, place } of chosen.filter(({ field }) => is(survey, field, NODE.outputs))) {
    for (const { value, holder } of spot.names(place, (all) => all)) {
      const known = survey.namer.outputs.get(holder.id) ?? [];
      survey.namer.outputs.set(holder.id, known).get(holder.id)?.push(value);
    }
  }
  for (const candidate of chosen) placeInside(survey, candidate, prompts);
}

const is = ({ kind }: Survey, { steps }: Arranged, field: Field): boolean => isField({ fileKind: kind, steps }, field);

function placeInside(survey: Survey, { field, spot, place }: Candidate, prompts: PromptReads): void {
  const members = spot.membersIn(place);
  // A list whose items have no names stays a fault, and their keys are no fields.
  if (spot.shape === 'list' && place.holds === 'keys' && members.count > 0) return survey.take(spot.path);
  const settle = (inner: Arranged, at: Place, found: Spot, evidence: string): void => {
    survey.placings.push({ field: inner, place: at, spot: found, grounds: { evidence, sample: found.samples[0] } });
    if (found !== members) survey.take(found.path);
  };
  if (place.nameKeys?.length) survey.take([...members.path, ...place.nameKeys]);
  if (members.path.join('\0') === field.member.path.join('\0')) keepFields(survey, field.member);
  for (const inner of survey.openFields(field.member)) {
    const same = members.children.get(keyOfField(inner));
    if (!same || survey.isTaken(same) || (same.shape === 'map' && referenceKindOf(inner.schema))) continue;
    // In a JSON Schema, a member's `required` lists its own properties.
    if (same.shape === 'list' && is(survey, inner, NODE.inputs.at().required)) continue;
    survey.placings.push({ field: inner, place: { path: same.path }, spot: same });
    survey.take(same.path);
  }

  const open = (): Arranged[] => survey.openFields(field.member);
  const schema = isJsonSchema(spot.parent) && spot.key === 'properties' ? spot.parent : undefined;
  const flags = schema?.children.get('required');
  const flagged = open().find((inner) => is(survey, inner, NODE.inputs.at().required));
  if (schema && flagged) {
    const evidence = t('A JSON Schema lists what is required.', 'JSON Schema 用列表给出必填项。');
    const at: Place = { path: [...schema.path, 'required'], holds: 'items', nameKeys: [] };
    survey.placings.push({ field: flagged, place: at, spot: flags, grounds: { evidence, sample: flags?.samples[0] } });
    survey.take(at.path);
  }
  for (const other of schema?.children.values() ?? []) {
    if (other === spot || survey.isTaken(other) || !SCHEMA_WORDS.test(other.key)) continue;
    const evidence = t('It is a keyword of JSON Schema.', '它是 JSON Schema 的关键字。');
    survey.asides.push({
      keyword: 'ignore',
      place: { path: other.path },
      spot: other,
      evidence,
      sample: other.samples[0],
    });
    survey.take(other.path);
  }

  const wired = open().find((inner) => referenceKindOf(inner.schema));
  const wiring = (each: Spot): number =>
    each.shape === 'scalar' ? survey.namer.share('output', each.names({ path: [] })) : 0;
  const source =
    wired &&
    bestOf(survey.freeSpots(members), (each) => {
      const [share, words] = [wiring(each), likeness(keyOfField(wired), each.key)];
      return share >= 0.25 || (share > 0 && words > 0) ? share + words : 0;
    });
  const wires = t('Its values name outputs of other Nodes.', '它的值是其他 Node 的输出。');
  if (wired && source) settle(wired, { path: source.path }, source, wires);

  if (place.holds !== 'items' && members.shape === 'scalar' && members.count > 0 && field.shorthand === undefined) {
    const short = bestOf(open(), (inner) =>
      inner === wired ? wiring(members) * 2 : shorthandScore(survey, inner, members),
    );
    const evidence = short === wired ? wires : t('Each is one value of this sort.', '每一项都只是这样的一个值。');
    if (short) settle(short, { path: members.path.slice(0, -1), holds: 'keys' }, members, evidence);
  }
  placeValues(survey, field.member, members, () => prompts.names);
  const enabled = open().find((inner) => is(survey, inner, MCP.tools.at().enabled));
  const isOffSwitch = (each: Spot): boolean =>
    each.parent === members &&
    likeness('off', each.key) === 1 &&
    each.share((value) => typeof value === 'boolean') > 0.5;
  const off = enabled && survey.freeSpots(members).find(isOffSwitch);
  const turnsOff = t(
    'It turns a tool off, so a tool without it is enabled.',
    '它用于关闭工具，因此没有它的工具是启用的。',
  );
  if (enabled && off) settle(enabled, { path: off.path, isNegated: true }, off, turnsOff);
  // Its keys are names, so that nothing else may take one for a field. Those of its members are under `*`.
  for (const key of spot.shape === 'map' && spot.children.size <= 60 ? spot.children.keys() : [])
    survey.take([...spot.path, key]);
}

function shorthandScore(survey: Survey, field: Arranged, members: Spot): number {
  if (typesOf(field.schema).includes('array')) return 0;
  if (wordsOf(field.schema).length > 0) return shareOfFixedValues(field, members);
  if (is(survey, field, MCP.tools.at().enabled)) return members.share((value) => typeof value === 'boolean');
  if (is(survey, field, RETRIEVAL.knowledge.at().path)) return members.share((value) => /[\\/]/.test(String(value)));
  return keyOfField(field) === 'description' ? members.share((value) => typeof value === 'string') * 0.4 : 0;
}

/** Weighs a place as the home of some members. */
class Judge {
  readonly #survey: Survey;
  readonly #prompts: PromptReads;
  #textsByAbility: Map<string, Spot['samples'][number][]> | undefined;
  readonly #qualified = new Map<string, ReadonlySet<string>>();

  constructor(survey: Survey, prompts: PromptReads) {
    this.#survey = survey;
    this.#prompts = prompts;
  }

  candidateOf(field: Members, spot: Spot): Candidate | undefined {
    const survey = this.#survey;
    const isUsual = spot.path.join('\0') === field.path.join('\0');
    const place = isJsonSchema(spot) ? undefined : containerOf(field, spot, isUsual);
    if (!place || (!isUsual && survey.holdsTaken(spot))) return undefined;
    const [names, members] = [spot.names(place), spot.membersIn(place)];
    const isBare = place.nameKeys?.length === 0;
    // `inputs: [collect.days]` declares nothing.
    if (isBare && survey.kind === 'node' && survey.namer.share('output', names) >= 0.25) return undefined;
    const key = isJsonSchema(spot.parent) ? (spot.parent?.key ?? '') : spot.key;
    const words = likeness('otherwise', key) > 0 ? 0 : likeness(keyOfField(field), key);
    const shaped = members.share((value) => looksLikeMember(field, value));
    const [role, shown] = this.#roleOf(field, spot, members, names);
    const isPlain = isBare || (members.shape === 'scalar' && members.share((value) => typeof value === 'string') === 1);
    const isSure =
      (isUsual && (shaped > 0 || spot.shape === 'list' || !holdsMembers(field, spot))) ||
      (shaped >= 0.5 && (words > 0 || role > 0 || survey.kind === 'node')) ||
      (words === 1 && (role > 0 || names.length === 0 || (isPlain && !/^(?:param|arg|参数)/i.test(key)))) ||
      (role >= 0.5 &&
        (survey.kind !== 'node' || is(survey, field, NODE.outputs) || !isBare) &&
        !holdsMembers(field, spot) &&
        (survey.kind !== 'node' || members.shape === 'scalar'));
    if (!isSure || likeness('otherwise', key) > 0) return undefined;
    const ours = quoted(nameOfField(field));
    const byShape = t(
      `It has the shape of ${ours}, which no file has in our form.`,
      `它的结构与 ${ours} 相符，而没有文件采用我们的写法。`,
    );
    return {
      field,
      spot,
      place,
      score: (isUsual ? 10 : 0) + words * 2 + role * 2 + shaped,
      evidence: role > 0 ? shown : byShape,
    };
  }

  /** How many of the names are used as such members are, and the words for that. */
  #roleOf(field: Members, spot: Spot, members: Spot, names: readonly Name[]): [number, string] {
    const survey = this.#survey;
    const { project } = survey.namer;
    if (is(survey, field, NODE.outputs))
      return [
        shareOf(names, (name) => this.#isTaken(name)),
        t('Other Nodes take these by name.', '其他 Node 按名称引用它们。'),
      ];
    if (is(survey, field, NODE.inputs)) {
      const isWired = (sample: Spot['samples'][number]): boolean =>
        textsIn(sample.value, []).some(
          ({ text }) => survey.namer.matches('output', { ...sample, value: text }).length > 0,
        );
      const wired = shareOf(members.some, isWired);
      const read =
        members.shape === 'map' || likeness(keyOfField(field), spot.key) > 0
          ? shareOf(names, ({ holder, value }) => this.#prompts.reads(holder, value))
          : 0;
      return wired >= read
        ? [wired, t('They take outputs of other Nodes.', '它们引用其他 Node 的输出。')]
        : [read * 0.9, t("The Node's prompt reads them.", 'Node 的 Prompt 会读取它们。')];
    }
    if (survey.kind === 'retrieval') {
      const isFolder = ({ value: id }: Name): boolean =>
        hasResource(project, { kind: 'knowledge', id }) &&
        project.store.entry(folderOf({ kind: 'knowledge', id })) !== undefined;
      return [shareOf(names, isFolder), t('Its names are folders of Knowledge.', '其中的名称是 Knowledge 的目录。')];
    }
    const policy = new Set(
      project.store
        .text(POLICY_FILE)
        ?.match(/[\w-]+/g)
        ?.flatMap((word) => word.split('__').slice(1).concat(word)),
    );
    const isGoverned = ({ value }: Name): boolean =>
      policy.has(value) && !/^(?:read|write|allow|ask|deny|tools|type|default)$/.test(value);
    return [shareOf(names, isGoverned), t('The Policy names them as tools.', 'Policy 把它们当作工具来引用。')];
  }

  /** Whether a text in the same Ability has both the Node's name and this one. */
  #isTaken({ holder, value }: Name): boolean {
    const ability = abilityOf(holder.id);
    let pairs = this.#qualified.get(ability);
    if (!pairs) {
      this.#textsByAbility ??= groupBy(this.#survey.top.samples, (sample) => abilityOf(sample.holder.id));
      const texts = (this.#textsByAbility.get(ability) ?? []).flatMap((file) => textsIn(file.value, []));
      const words = texts.map(({ text }) => text.split(/[^\p{L}\p{N}_]+|__/u, 8));
      pairs = new Set(
        words.flatMap((each) => each.flatMap((a, i) => each.flatMap((b, j) => (i === j ? [] : `${a} ${b}`)))),
      );
      this.#qualified.set(ability, pairs);
    }
    return pairs.has(`${nameOf(holder.id)} ${value}`);
  }
}

/** Whether a value has a member's type, or several keys with words for a member's fields. */
function looksLikeMember({ member }: Members, value: unknown): boolean {
  const fields = [...member.children.values()];
  const types = fields.flatMap(({ schema }) => (typesOf(schema).includes('array') ? [] : wordsOf(schema)));
  const isType = (each: unknown): boolean => fixedValueOf(types, each) !== undefined;
  if (!isRecord(value)) return isType(value);
  const isOurs = (key: string): boolean => fields.some((field) => likeness(keyOfField(field), key) === 1);
  if (types.length === 0) return Object.keys(value).some(isOurs);
  const typed = ([key, inner]: [string, unknown]): boolean =>
    isType(inner) || (isRecord(inner) && likeness('input_schema', key) > 0 && isType(inner.type));
  return Object.entries(value).some(typed);
}

/** Whether the members stand one level further in, as in `tools: {available: […]}`. */
function holdsMembers(field: Members, spot: Spot): boolean {
  const inner = spot.shape === 'map' && spot.children.size < 10 ? [...spot.children.values()] : [];
  return inner.some(
    (child) => child.members.shape === 'map' && child.members.share((value) => looksLikeMember(field, value)) >= 0.5,
  );
}

function containerOf(field: Members, spot: Spot, isUsual: boolean): Place | undefined {
  const { path, members } = spot;
  if (spot.shape === 'scalar') return isUsual ? field.container : undefined;
  if (spot.shape === 'map') return { path, holds: 'keys' };
  if (members.count === 0) return isUsual ? field.container : { path, holds: 'items', nameKeys: ['name'] };
  const maps = members.samples.filter(({ value }) => isRecord(value)).length;
  const named = bestOf(members.children.values(), (each) => {
    const isName = (value: unknown): boolean => typeof value === 'string' && /^[\p{L}\p{N}_-]+$/u.test(value);
    const isType =
      wordsOf([...field.member.children.values()][0]?.schema).length > 0 &&
      each.share((value) => looksLikeMember(field, value)) === 1;
    const words = each.key === 'name' ? 1.2 : Math.max(likeness('name', each.key), likeness('id', each.key));
    if (each.key === ANY || each.count < maps / 2 || (isType && words === 0)) return 0;
    return each.share(isName) * (1 + words + each.share((value) => /^[\w-]+$/.test(String(value))));
  });
  if (spot.hasPairs && (named?.count ?? 0) <= maps / 2) return { path, holds: 'pairs' };
  if (members.shape !== 'map') return { path, holds: 'items', nameKeys: [] };
  return named ? { path, holds: 'items', nameKeys: [named.key] } : isUsual ? field.container : undefined;
}
