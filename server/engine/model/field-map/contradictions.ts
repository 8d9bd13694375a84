import { isDeepStrictEqual } from 'node:util';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { quoted } from '../../base/text.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY } from '../fields.ts';
import { allFields, type Arranged, type Group, wordsOf } from './arranged.ts';
import type { KindMap, MapProblem } from './parse.ts';
import { formatPlace, type Place } from './place.ts';

/** A place that something takes up. */
interface Claim {
  /** Our field, or the keyword of the line. */
  readonly name: string;
  readonly place: Place;
  readonly at: YamlPath | undefined;
  readonly field?: Arranged;
}

function claimsOf(field: Arranged, { lines }: KindMap): Claim[] {
  const { steps, path, at } = field;
  const name = steps.join('.');
  if (field.form === 'group' || field.form === 'absent') return [];
  if (field.form === 'names')
    return field.containers.map((place) => ({
      name,
      place,
      at: lines.find((line) => line.place === place)?.at ?? at,
      field,
    }));
  if (field.form !== 'members') return [{ name, place: { path }, at, field }];
  const { container } = field;
  const own = { name, place: container, at, field };
  if (!container.nameKeys?.length) return [own];
  const nameLine = lines.find(({ ours }) => ours === `${name}.${ANY}.name`);
  return [
    own,
    { name: `${name}.${ANY}.name`, place: { path: [...path, ANY, ...container.nameKeys] }, at: nameLine?.at ?? at },
  ];
}

/** Whether `inner` cannot stand where it does, at or under `outer`. */
function clashes(outer: Claim, inner: Claim): boolean {
  const [a, b] = [outer.place, inner.place];
  if (!a.path.every((step, depth) => step === b.path[depth])) return false;
  const next = b.path[a.path.length];
  if (next === undefined) {
    if (a.holds === 'keys' && (outer.name === 'ignore' || inner.name === 'ignore')) return false;
    if (!a.test || !b.test) return outer.name !== 'ignore' || inner.name !== 'ignore';
    const formOf = ({ holds, nameKeys, test }: Place): unknown => [holds, nameKeys, test?.keys];
    return a.test.value === b.test.value || !isDeepStrictEqual(formOf(a), formOf(b));
  }
  if (!inner.field && !inner.name.includes(ANY)) return false;
  if (outer.field?.form === 'members') return !inner.name.startsWith(`${outer.name}.`) || next !== ANY;
  // A map of names can have keys of another kind beside them.
  return a.holds !== 'keys' || next === ANY;
}

/** The first line that cannot hold together with the others. */
export function contradictionIn(root: Group, map: KindMap): MapProblem | undefined {
  const fields = allFields(root);
  const claims: Claim[] = [
    ...fields.flatMap((field) => claimsOf(field, map)),
    ...map.references.map(({ place, at, isUnsure }) => ({ name: isUnsure ? 'unsure' : 'references', place, at })),
    ...map.ignored.map(({ place, at }) => ({ name: 'ignore', place, at })),
  ];
  const lines = [...map.lines, ...map.references, ...map.ignored];
  const rankOf = ({ at }: Claim): number => lines.findIndex((line) => line.at === at);
  for (const outer of claims) {
    const inner = claims.find((other) => other !== outer && clashes(outer, other));
    if (!inner) continue;
    const [other, blamed] = rankOf(inner) < rankOf(outer) ? [inner, outer] : [outer, inner];
    if (blamed.at) return { at: blamed.at, message: sharedPlace(blamed, other, map) };
  }
  return wordProblem(fields, map);
}

function sharedPlace(blamed: Claim, other: Claim, { lines }: KindMap): string {
  const [one, two, place] = [blamed.name, other.name, formatPlace(other.place)].map((text) => quoted(text));
  const advice =
    other.field && !lines.some(({ ours }) => ours === other.name)
      ? t(` Give ${two} a line too, or list it under "absent".`, `请为 ${two} 也写一行，或把它列入 "absent"。`)
      : t(' Give each a place of its own.', '请为它们各自指定位置。');
  return t(`${one} and ${two} cannot both be at ${place}.`, `${one} 和 ${two} 不能同时位于 ${place}。`) + advice;
}

function wordProblem(fields: readonly Arranged[], { words }: KindMap): MapProblem | undefined {
  const sets = fields.map(({ schema }) => wordsOf(schema).filter((word) => typeof word === 'string'));
  const written = (word: string): string => words.find(({ ours }) => ours === word)?.theirs ?? word;
  for (const { ours, theirs, at } of words.toReversed()) {
    const beside = sets.filter((set) => set.includes(ours)).flat();
    const [word, twin] = [quoted(ours), beside.find((other) => other !== ours && written(other) === theirs)];
    if (beside.length === 0) {
      const hint = didYouMean(nearMisses(ours, [...new Set(sets.flat())]));
      return {
        at,
        message: t(`No field here has the fixed value ${word}.`, `这类文件中没有固定取值 ${word}。`) + hint,
      };
    }
    if (twin === undefined) continue;
    const [other, both] = [quoted(twin), quoted(theirs)];
    return {
      at,
      message: t(`${word} and ${other} cannot both be ${both}.`, `${word} 和 ${other} 不能都写作 ${both}。`),
    };
  }
  return undefined;
}
