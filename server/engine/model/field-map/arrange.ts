import { isRecord } from '../../base/data.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { quoted } from '../../base/text.ts';
import { bundledSchemaJson } from '../../schema/bundled.ts';
import type { JsonSchema } from '../../schema/schema-document.ts';
import { typesOf } from '../../schema/wording.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY, MCP, memberSchemaOf, propertiesOf } from '../fields.ts';
import { type Arranged, type Group, type Members, NAME_KEY, type Placed, referenceKindOf } from './arranged.ts';
import { contradictionIn } from './contradictions.ts';
import { type KindMap, MAP_KEYWORDS, type MapProblem } from './parse.ts';
import { formatPlace, liesWithin, memberPathOf, type Place, wholePathOf } from './place.ts';
import { OUR_PATTERNS } from '../notation.ts';

export interface Arrangement {
  readonly root: Group;
  /** Without the lines at fault. */
  readonly map: KindMap;
  readonly problems: readonly MapProblem[];
}

/** Places every field of a kind. A line at fault is left out, and the rest is tried again. */
export function arrange(kind: SchemaKind, whole: KindMap): Arrangement {
  const problems: MapProblem[] = [];
  for (let map = whole; ; ) {
    const arranger = new Arranger(map);
    const root = arranger.root(bundledSchemaJson(kind));
    const contradiction = arranger.problems.length > 0 ? undefined : contradictionIn(root, map);
    const found = contradiction ? [contradiction] : arranger.problems;
    if (found.length === 0) return { root, map, problems };
    problems.push(...found);
    const isSound = ({ at }: { at: YamlPath }): boolean => !found.some((problem) => problem.at === at);
    const { lines, absent, ignored, references, words } = map;
    map = {
      ...map,
      lines: lines.filter(isSound),
      absent: absent.filter(isSound),
      ignored: ignored.filter(isSound),
      references: references.filter(isSound),
      words: words.filter(isSound),
    };
  }
}

/** The names that a line can have on its left. */
export function fieldNamesOf(kind: SchemaKind): string[] {
  const empty = { lines: [], absent: [], ignored: [], references: [], words: [], patterns: OUR_PATTERNS };
  const arranger = new Arranger(empty);
  arranger.root(bundledSchemaJson(kind));
  return arranger.known.filter(Boolean);
}

const OFF_SWITCH = {
  description: 'Whether Abilities and Nodes are kept from using the tool.',
  'x-trismind-description-zh': '是否禁止 Ability 和 Node 使用这个工具。',
};

type Line = KindMap['lines'][number];

class Arranger {
  readonly problems: MapProblem[] = [];
  readonly #map: KindMap;
  readonly known: string[] = [];

  constructor(map: KindMap) {
    this.#map = map;
  }

  root(schema: JsonSchema): Group {
    const root = this.#field({ steps: [], path: [], schema, at: undefined }, [], false) as Group;
    for (const { ours, at } of [...this.#map.lines, ...this.#map.absent]) {
      if (this.known.includes(ours)) continue;
      const known = this.known.filter(Boolean);
      const sameEnd = known.filter((name) => name.endsWith(`.${ours}`));
      const hint =
        didYouMean(sameEnd.length > 0 ? sameEnd : nearMisses(ours, [...known, ...MAP_KEYWORDS])) ||
        t(" Our name comes first, then the project's.", '请先写我们的名称，再写项目的名称。');
      this.#fault(at, t(`We have no field ${quoted(ours)}.`, `没有名为 ${quoted(ours)} 的字段。`) + hint);
    }
    return root;
  }

  #fault(at: YamlPath, message: string): void {
    if (!this.problems.some((problem) => problem.at === at)) this.problems.push({ at, message });
  }

  /** `usual` is where it stands without a line, and `member` the path of the member that it lies in. */
  #field(usual: Placed, member: readonly string[], isGone: boolean): Arranged {
    const { steps, schema } = usual;
    const ours = steps.join('.');
    this.known.push(ours);
    const lines = this.#map.lines.filter((line) => line.ours === ours);
    const [line, second] = lines;
    const isAbsent = isGone || (ours !== '' && this.#map.absent.some((each) => each.ours === ours));
    if (line && isAbsent) this.#fault(line.at, bothPlacedAndAbsent(ours));
    const reference = referenceKindOf(schema.items);
    if (second && !reference) this.#fault(second.at, onePlaceOnly(ours));
    const isFlag = member.length > 0 && typesOf(schema).includes('boolean') && line?.place.nameKeys?.length === 0;
    const path = line ? (member.length > 0 ? wholePathOf(line.place) : line.place.path) : usual.path;
    const placed = { ...usual, path, at: line?.at ?? usual.at };
    const stars = isFlag ? 0 : member.filter((step) => step === ANY).length;
    for (const { at, place } of lines) {
      const own = member.length > 0 ? path : place.path;
      if (own.filter((step) => step === ANY).length !== stars || !(isFlag || liesWithin(own, member)))
        this.#fault(at, outsideMember(ours, member));
    }
    for (const each of lines)
      if (each.place.isNegated && ours !== MCP.tools.at().enabled.steps.join('.')) this.#misfit(each);
    const lacks = isAbsent || (!line && steps.length > 0 && this.#isTaken(path));
    const absent = { ...placed, form: 'absent' } as const;

    if (reference) {
      const [first = { path }, ...more] = lines.map(({ place }) => place);
      if (line && !first.holds && path.length === 0) this.#misfit(line);
      return lacks ? absent : { ...placed, form: 'names', reference, containers: [first, ...more] };
    }
    if (Object.keys(propertiesOf(memberSchemaOf(schema))).length > 0 && member.length === 0) {
      const members = this.#members(placed, line, isAbsent);
      return lacks ? absent : members;
    }
    if (
      line &&
      !isFlag &&
      (line.place.test || (line.place.holds && (member.length === 0 || line.place.holds !== 'keys')))
    )
      this.#misfit(line);
    if (member.length === 0 && Object.keys(propertiesOf(schema)).length > 0) {
      const group = this.#group(placed, member, isAbsent);
      return isAbsent ? absent : group;
    }
    if (line && path.length === 0) this.#misfit(line);
    if (lacks) return absent;
    const isShorthand = member.length > 0 && path.length === member.length && !isFlag;
    if (line?.place.isNegated)
      return { ...placed, schema: { ...schema, ...OFF_SWITCH }, form: 'value', isNegated: true };
    return { ...placed, path: isShorthand ? usual.path : path, form: isFlag ? 'flag' : 'value' };
  }

  #group(placed: Placed, member: readonly string[], isGone: boolean): Group {
    const { steps, path, at } = placed;
    const children = Object.entries(propertiesOf(placed.schema)).map(([key, schema]) => {
      const usual = { steps: [...steps, key], path: [...path, key], schema: isRecord(schema) ? schema : {}, at };
      return [key, this.#field(usual, member, isGone)] as const;
    });
    return { ...placed, form: 'group', children: new Map(children) };
  }

  #members(placed: Placed, line: Line | undefined, isGone: boolean): Members {
    const isList = typesOf(placed.schema).includes('array');
    const steps = [...placed.steps, ANY];
    const inner = this.#map.lines.filter(({ ours }) => ours.startsWith(`${steps.join('.')}.`));
    // `inputs.*.from: params.*.source` also says where the inputs are.
    const telling = line ? undefined : inner.find(({ place }) => wholePathOf(place).includes(ANY));
    const told = telling && wholePathOf(telling.place);
    const path = told?.slice(0, told.indexOf(ANY)) ?? placed.path;
    const at = telling?.at ?? placed.at;
    if (line && (line.place.test || (!line.place.holds && path.length === 0 && !this.#isWholeFile(placed))))
      this.#misfit(line);

    const memberPath = memberPathOf(line?.place ?? { path });
    const schema = memberSchemaOf(placed.schema) as JsonSchema;
    const group = this.#group({ steps, path: memberPath, schema, at }, memberPath, isGone);
    const children = new Map(group.children);
    const named = isList ? children.get(NAME_KEY) : undefined;
    if (isList) children.delete(NAME_KEY);
    const nameLine = inner.find(({ ours }) => ours === named?.steps.join('.'));
    if (nameLine && line?.place.holds) this.#fault(nameLine.at, onePlaceOnly(nameLine.ours));
    const usual: Place = named
      ? { path, holds: 'items', nameKeys: (nameLine ? wholePathOf(nameLine.place) : named.path).slice(path.length + 1) }
      : { path, holds: 'keys' };
    const container = line?.place.holds ? { ...line.place, test: undefined } : usual;
    if (container.nameKeys?.length === 0) {
      for (const [key, child] of children) if (child.form !== 'flag') children.set(key, { ...child, form: 'absent' });
    }
    const short = inner.filter((each) => each !== nameLine && each.place.holds === 'keys');
    for (const each of short) if (each !== short[0] || container.holds === 'items') this.#misfit(each);
    const shorthand = short[0]?.ours.split('.').at(-1);
    return { ...placed, path, at, form: 'members', container, member: { ...group, children }, isList, shorthand };
  }

  /** Only a kind's one field can be all of its file. */
  #isWholeFile({ steps }: Placed): boolean {
    return this.known.every((name) => name === '' || name === steps.join('.'));
  }

  /** A key that the map gives another use no longer has ours. */
  #isTaken(path: readonly string[]): boolean {
    return [...this.#map.ignored, ...this.#map.references].some(
      ({ place }) =>
        (place.holds === 'keys' ? path.length === place.path.length : true) &&
        place.path.length > 0 &&
        place.path.every((step, depth) => step === path[depth]),
    );
  }

  #misfit({ ours, place, at }: Line): void {
    const [name, theirs] = [quoted(ours || '.'), quoted(formatPlace(place))];
    const message = t(
      `${name} cannot take the form ${theirs}. Name the key that holds it.`,
      `${name} 不能使用 ${theirs} 这种形式。请写出存放它的键。`,
    );
    this.#fault(at, message);
  }
}

function bothPlacedAndAbsent(ours: string): string {
  const name = quoted(ours);
  return t(`${name} has a place here, and is also said to be absent.`, `${name} 在这里有位置，却又被列为不存在。`);
}

function onePlaceOnly(ours: string): string {
  const name = quoted(ours || '.');
  return t(`${name} can have only one place.`, `${name} 只能有一个位置。`);
}

function outsideMember(ours: string, member: readonly string[]): string {
  const [name, start] = [quoted(ours || '.'), quoted(formatPlace({ path: member }))];
  return member.length > 0
    ? t(
        `${name} belongs to one member, so its place must start with ${start}.`,
        `${name} 属于单个成员，它的位置必须以 ${start} 开头。`,
      )
    : t(
        `A file has one ${name}, so its place cannot pass through "*".`,
        `一个文件只有一个 ${name}，它的位置不能经过 "*"。`,
      );
}
