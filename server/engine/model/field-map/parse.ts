import { isRecord, recordAt } from '../../base/data.ts';
import { SCHEMA_KINDS, type SchemaKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { REFERENCE_KINDS, type ReferenceKind } from '../../schema/file-schema.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { type NotatedKind, OUR_PATTERNS, type Patterns, PLACEHOLDER } from '../notation.ts';
import { OUR_ROOTS, type RootPaths, SCOPE_ROOTS } from '../prompt-scope.ts';
import { parsePlace, type Place, TOP } from './place.ts';

/** `at` is the path of the line at fault, below `fields`. That line has no effect. */
export interface MapProblem {
  readonly at: YamlPath;
  readonly message: string;
}

export interface PlaceLine {
  readonly place: Place;
  readonly at: YamlPath;
}

/** Names whose meaning is none of our fields'. `isUnsure` while nobody has said that it is none. */
export interface PlainReference extends PlaceLine {
  readonly kind: ReferenceKind;
  readonly isUnsure: boolean;
}

/** What the field map says of one kind of file. */
export interface KindMap {
  /** `ours` is dotted, and empty for the whole file. */
  readonly lines: readonly (PlaceLine & { readonly ours: string })[];
  readonly absent: readonly { readonly ours: string; readonly at: YamlPath }[];
  readonly ignored: readonly PlaceLine[];
  readonly references: readonly PlainReference[];
  readonly patterns: Patterns;
  /** Ours, then the project's. */
  readonly words: readonly { readonly ours: string; readonly theirs: string; readonly at: YamlPath }[];
}

export interface FieldMap {
  /** Only the kinds that differ from our spelling. */
  readonly kinds: Readonly<Partial<Record<SchemaKind, KindMap>>>;
  readonly roots: RootPaths;
  readonly problems: readonly MapProblem[];
}

/** The keys of a kind's map that are not names of our fields. */
export const MAP_KEYWORDS = ['ignore', 'absent', 'references', 'unsure', 'notation', 'words'] as const;

export const NO_MAP: FieldMap = { kinds: {}, roots: OUR_ROOTS, problems: [] };

/** Reads the value of `fields`. What has the wrong type is left out: the settings' schema reports that. */
export function parseFieldMap(fields: unknown): FieldMap {
  if (!isRecord(fields)) return NO_MAP;
  const problems: MapProblem[] = [];
  const shared = patternsIn(fields.notation, ['notation'], OUR_PATTERNS, problems);
  const kinds: Partial<Record<SchemaKind, KindMap>> = {};
  for (const kind of SCHEMA_KINDS) {
    const own = recordAt(fields, kind);
    const isNotated = shared !== OUR_PATTERNS && (kind === 'ability' || kind === 'node' || kind === 'policy');
    if (kind !== 'settings' && (isNotated || Object.keys(own).length > 0))
      kinds[kind] = kindMapOf(kind, own, shared, problems);
  }
  return { kinds, roots: rootsIn(recordAt(fields, 'prompt'), problems), problems };
}

/** One text needs no list around it. */
function textsIn(value: unknown, at: YamlPath): [text: string, at: YamlPath][] {
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...at, index]));
  return typeof value === 'string' ? [[value, at]] : [];
}

function kindMapOf(kind: SchemaKind, own: Record<string, unknown>, shared: Patterns, problems: MapProblem[]): KindMap {
  const lineOf = ([text, at]: [string, YamlPath]): PlaceLine[] => {
    const parsed = parsePlace(text);
    const place = parsed?.isNegated && MAP_KEYWORDS.some((keyword) => keyword === at[1]) ? undefined : parsed;
    if (!place) problems.push({ at, message: notAPlace(text) });
    return place ? [{ place, at }] : [];
  };
  const references = (['references', 'unsure'] as const).flatMap((keyword) =>
    Object.entries(recordAt(own, keyword)).flatMap(([text, named]) => {
      const known = REFERENCE_KINDS.find((each) => each === named);
      if (!known) return [];
      const lines = lineOf([text, [kind, keyword, text]]);
      return lines.map((line) => ({ ...line, kind: known, isUnsure: keyword === 'unsure' }));
    }),
  );
  return {
    lines: Object.entries(own)
      .filter(([ours]) => !MAP_KEYWORDS.some((keyword) => keyword === ours))
      .flatMap(([ours, theirs]) =>
        textsIn(theirs, [kind, ours])
          .flatMap(lineOf)
          .map((line) => ({ ...line, ours: ours === TOP ? '' : ours })),
      ),
    absent: textsIn(own.absent, [kind, 'absent']).map(([ours, at]) => ({ ours, at })),
    ignored: textsIn(own.ignore, [kind, 'ignore']).flatMap(lineOf),
    references,
    patterns: patternsIn(own.notation, [kind, 'notation'], shared, problems),
    words: Object.entries(recordAt(own, 'words')).flatMap(([ours, theirs]) =>
      typeof theirs === 'string' ? { ours, theirs, at: [kind, 'words', ours] } : [],
    ),
  };
}

function notAPlace(text: string): string {
  const forms = ['a.b', 'a.*', 'a[name]', 'a[*]', 'a.* = value', 'a[name].key = value'].map(quoted).join(t(', ', '、'));
  return t(
    `${quoted(text)} is not a place in a file. The forms are ${forms}.`,
    `${quoted(text)} 不是文件中的位置。可用的写法：${forms}。`,
  );
}

function patternsIn(written: unknown, at: YamlPath, outer: Patterns, problems: MapProblem[]): Patterns {
  let patterns = outer;
  for (const kind of Object.keys(OUR_PATTERNS) as NotatedKind[]) {
    const pattern = recordAt(written)[kind];
    if (typeof pattern !== 'string' || pattern === outer[kind]) continue;
    const namesIn = (text: string): string[] => text.match(PLACEHOLDER)?.toSorted() ?? [];
    const needed = namesIn(OUR_PATTERNS[kind]);
    if (namesIn(pattern).join() === needed.join() && !pattern.replace(PLACEHOLDER, '\0').includes('\0\0')) {
      patterns = { ...patterns, [kind]: pattern };
      continue;
    }
    const [names, example] = [needed.join(t(' and ', ' 和 ')), quoted(OUR_PATTERNS[kind])];
    const message = t(
      `This notation must hold ${names} once, apart from any other name, as ${example} does.`,
      `这个写法必须包含 ${names} 各一次，且名称之间要有分隔，例如 ${example}。`,
    );
    problems.push({ at: [...at, kind], message });
  }
  return patterns;
}

function rootsIn(written: Record<string, unknown>, problems: MapProblem[]): RootPaths {
  let roots = OUR_ROOTS;
  for (const root of SCOPE_ROOTS) {
    const text = written[root];
    if (typeof text !== 'string') continue;
    const path = text.trim() === TOP ? [] : text.trim().split('.');
    const isList = root === 'abilities';
    if (path.every((name) => /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) && !(isList && path.length === 0)) {
      roots = { ...roots, [root]: path };
      continue;
    }
    const message = t(
      `A prompt cannot read ${quoted(root)} as ${quoted(text)}. Write a name, or names with dots between them.`,
      `Prompt 无法用 ${quoted(text)} 读取 ${quoted(root)}。请写一个名称，或用点连接的多个名称。`,
    );
    problems.push({ at: ['prompt', root], message });
  }
  return roots;
}
