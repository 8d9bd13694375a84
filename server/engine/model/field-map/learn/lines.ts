import { groupBy } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { type Location, quoted } from '../../../base/text.ts';
import { ABILITY, ANY, type Field, isField, MCP } from '../../fields.ts';
import { type Arranged, type Group, type Members, NAME_KEY, wordsOf } from '../arranged.ts';
import { formatPlace, liesWithin, memberPathOf, type Place, TOP } from '../place.ts';
import { bestOf, type Sample } from './spot.ts';
import { type Grounds, nameOfField, type Placing, type Survey } from './survey.ts';
import { requiredFields } from './values.ts';
import { fixedValueOf } from './words.ts';

/** One conclusion, and what it writes in the field map. */
export interface Line extends Grounds {
  /** A key of `fields`: a kind of file, `notation` or `prompt`. */
  readonly section: string;
  /** Our field, or a keyword and perhaps a key below it. `left` writes nothing. */
  readonly keys: readonly [string, string?];
  readonly value: string;
  /** The value joins a list. These are in it too, or in the place that it takes over. */
  readonly beside?: readonly string[];
  /** The example, where it is not in YAML. */
  readonly location?: Location;
}

type Path = readonly string[];
const same = (a: Path, b: Path): boolean => a.length === b.length && a.every((key, at) => key === b[at]);

/** The fewest lines that say what a survey has found. `isRespelt`: the project is known to differ from our spelling. */
export function linesOf(survey: Survey, isRespelt: boolean): Line[] {
  const writer = new LineWriter(survey, isRespelt);
  const asides = survey.asides.map(({ keyword, place, reference, evidence, sample }): Line => {
    const line = { section: survey.kind, evidence, sample };
    if (keyword === 'ignore' || keyword === 'left')
      return { ...line, keys: [keyword], value: formatPlace(place), beside: [] };
    return { ...line, keys: [keyword, formatPlace(place)], value: reference ?? '' };
  });
  return [...writer.group(survey.root, []), ...writer.words(), ...asides];
}

class LineWriter {
  readonly #survey: Survey;
  readonly #isRespelt: boolean;
  readonly #placings: readonly Placing[];

  constructor(survey: Survey, isRespelt: boolean) {
    this.#survey = survey;
    this.#isRespelt = isRespelt;
    this.#placings = survey.placings.filter(({ isWeak }) => isRespelt || !isWeak);
  }

  #line(field: Arranged, value: string, grounds: Grounds, beside?: readonly string[]): Line {
    return { section: this.#survey.kind, keys: [nameOfField(field) || TOP], value, beside, ...grounds };
  }

  /** `usual` is where it stands without a line. A group goes wherever that saves lines. */
  group(group: Group, usual: Path): Line[] {
    const linesAt = (path: Path): Line[] =>
      [...group.children].flatMap(([key, child]) => this.#field(child, [...path, key]));
    if (this.#survey.hasLine(group)) return linesAt(group.path);
    const inside = this.#placings.filter(
      ({ field }) => liesWithin(field.steps, group.steps) && !field.steps.includes(ANY),
    );
    const moved = inside.filter(({ grounds }) => grounds);
    const isTop = group.steps.length === 0;
    const homes = moved.flatMap(({ place: { path } }) => path.map((_, depth) => path.slice(0, depth)));
    let best = linesAt(usual);
    if (group.steps.includes(ANY) || (isTop && inside.some(({ place }) => place.path.length <= 1))) return best;
    for (const home of new Map(homes.map((path) => [path.join('\0'), path])).values()) {
      const held = moved.filter(({ place }) => liesWithin(place.path, home));
      const names = held
        .map(({ field }) => quoted(nameOfField(field)))
        .slice(0, 4)
        .join(t(', ', '、'));
      const evidence = t(`It holds ${names}.`, `${names} 都在这里。`);
      const sample = this.#survey.top.at(home)?.samples[0];
      const lines = [
        this.#line(group, formatPlace({ path: home }), {
          evidence,
          sample: home.length > 0 ? sample : held[0]?.grounds?.sample,
        }),
        ...linesAt(home),
      ];
      // Of two ways that are as short, the one that also places the fields which no file has yet.
      const isOwnKey =
        home.length > 0 &&
        inside.every(({ place }) => liesWithin(place.path, home)) &&
        this.#placings.every(
          ({ place, field }) => !liesWithin(place.path, home) || liesWithin(field.steps, group.steps),
        );
      if (
        !same(home, usual) &&
        lines.length - (isOwnKey ? 1.5 : 0) < best.length &&
        (isOwnKey || lines.length < best.length)
      )
        best = lines;
    }
    return best;
  }

  #field(field: Arranged, usual: Path): Line[] {
    if (field.form === 'group') return this.group(field, usual);
    if (field.form === 'absent') return [];
    const placings = this.#placings.filter((placing) => placing.field === field);
    const [first] = placings;
    if (!first) return this.#absence(field, usual);
    const stays = { evidence: t('It stays where it is.', '它的位置不变。'), sample: first.spot?.samples[0] };
    if (field.form === 'members') {
      const { place } = first;
      const isPlain = field.isList ? same(place.nameKeys ?? [], [NAME_KEY]) : place.holds === 'keys';
      const isSaid =
        this.#survey.hasLine(field) || (isPlain && same(place.path, usual)) || (!first.grounds && this.#isTold(field));
      const own = isSaid
        ? []
        : [this.#line(field, formatPlace(isPlain ? { path: place.path } : place), first.grounds ?? stays)];
      return place.nameKeys?.length === 0 ? own : [...own, ...this.group(field.member, memberPathOf(place))];
    }
    const isUsual = (place: Place): boolean => !place.holds && same(place.path, usual);
    if (placings.length === 1 && isUsual(first.place)) return [];
    const fresh = this.#survey.hasLine(field) ? placings.filter(({ grounds }) => grounds) : placings;
    const beside = placings.length > 1 ? placings.map(({ place }) => formatPlace(place)) : undefined;
    return fresh.map(({ place, grounds }) => this.#line(field, formatPlace(place), grounds ?? stays, beside));
  }

  /** A line for a member's field says where the members are, too. */
  #isTold(field: Members): boolean {
    return this.#survey.map.lines.some(({ ours }) => ours.startsWith(`${nameOfField(field)}.`));
  }

  #absence(field: Arranged, usual: Path): Line[] {
    const survey = this.#survey;
    const absent = (evidence: string): Line[] => [
      { section: survey.kind, keys: ['absent'], value: nameOfField(field), beside: [], evidence },
    ];
    if (survey.hasLine(field)) return [];
    const isCrowded = ({ place, field: other }: { place: Place; field?: Arranged }): boolean => {
      if (other && liesWithin(field.steps, other.steps)) return false;
      if (place.holds === 'keys' && usual.length > place.path.length) return false;
      return place.path.length > 0 && (liesWithin(usual, place.path) || liesWithin(place.path, usual));
    };
    if ([...this.#placings, ...survey.asides.filter(({ keyword }) => keyword !== 'left')].some(isCrowded))
      return absent(t('Its key has another use here.', '它的键在这里另有用途。'));
    return this.#isLacked(field, usual)
      ? absent(t('No file has it, under any name.', '没有任何文件以任何名称包含它。'))
      : [];
  }

  /** Whether a field whose absence has consequences is absent by design, and not by a slip. */
  #isLacked(field: Arranged, usual: Path): boolean {
    const survey = this.#survey;
    const is = (other: Field): boolean => isField({ fileKind: survey.kind, steps: field.steps }, other);
    const members = this.#placings.find(
      (each) => each.field.form === 'members' && liesWithin(field.steps, each.field.steps),
    );
    const [group, holders] =
      members?.field.form === 'members'
        ? [members.field.member, members.spot?.membersIn(members.place)]
        : [survey.root, survey.top];
    const isInDoubt = survey.asides.some(
      ({ keyword, spot }) =>
        keyword !== 'ignore' &&
        spot.parent === holders &&
        (keyword === 'left' || (is(ABILITY.nodes) && spot.shape !== 'scalar')),
    );
    // Members in a shape that no line can say were never looked into.
    if (members?.spot && survey.isTaken(members.spot)) return false;
    if (!holders?.count || survey.top.at(usual) || isInDoubt) return false;
    if (is(MCP.tools.at().enabled) || is(MCP.tools.at().permissions))
      return survey.hasMoved || (this.#isRespelt && holders.count > 1);
    if (!requiredFields(group).includes(field) && !is(ABILITY.nodes)) return false;
    return survey.hasMoved || (survey.kind !== 'skill' && (holders.count > 1 || (this.#isRespelt && !survey.isOpen)));
  }

  /** The project's words for our fixed values, where it never uses ours. */
  words(): Line[] {
    const survey = this.#survey;
    const uses = this.#placings.flatMap(({ field, spot }) => {
      const ours = wordsOf(field.schema);
      const samples = ours.length > 0 && spot ? (spot.shape === 'list' ? spot.members : spot).samples : [];
      return [...groupBy(samples, ({ value }) => value)].flatMap(([theirs, same]) => {
        const word = fixedValueOf(ours, theirs);
        return word === undefined
          ? []
          : { word, theirs: String(theirs), count: same.length, sample: same[0] as Sample };
      });
    });
    const foreign = uses.filter(({ word, theirs }) => word !== theirs).reduce((sum, { count }) => sum + count, 0);
    return [...groupBy(uses, ({ word }) => word)].flatMap(([word, rivals]): Line | [] => {
      const total = (theirs: string): number =>
        rivals.reduce((sum, use) => sum + (use.theirs === theirs ? use.count : 0), 0);
      const best = bestOf(rivals, ({ theirs }) => total(theirs));
      const isSaid = survey.map.words.some(({ ours }) => ours === word);
      if (!best || isSaid || total(word) > 0 || (foreign < 2 && !survey.hasMoved)) return [];
      const evidence = t(
        `It stands where ${quoted(word)} would, and says the same.`,
        `它出现在 ${quoted(word)} 的位置上，含义也相同。`,
      );
      return { section: survey.kind, keys: ['words', word], value: best.theirs, evidence, sample: best.sample };
    });
  }
}
