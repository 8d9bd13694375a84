import type { FolderKind } from '../../../base/kinds.ts';
import { NameMatcher } from '../../../base/near-miss.ts';
import { nameOf } from '../../../base/paths.ts';
import { REFERENCE_KINDS, type ReferenceKind } from '../../../schema/file-schema.ts';
import { abilityOf, type Resource } from '../../layout.ts';
import { mcpToolsOf } from '../../mcp-tools.ts';
import { namesInText, symbolsNamedIn } from '../../named-in.ts';
import type { NotatedKind } from '../../notation.ts';
import type { Project } from '../../project.ts';
import { ALL_TOOLS } from '../../reference.ts';
import { hasResource, idsOf, nodeNamesOf } from '../../resources.ts';
import { type Name, shareOf } from './spot.ts';

/** One way in which a text names something. */
export interface Match {
  /** 1, or less where only the server or the Node is there. */
  readonly weight: number;
  readonly notation?: readonly [NotatedKind, pattern: string];
  /** The Node, for an output. */
  readonly node?: string;
}

interface Piece {
  readonly at: number;
  readonly text: string;
}

const EXACT: readonly Match[] = [{ weight: 1 }];
const OWNER_ONLY = 0.5;
/** Any short word is one letter from some other. */
const SHORTEST_SLIP = 5;
/** A double underscore is a separator. */
const WORD = /[\p{L}\p{N}]+(?:_[\p{L}\p{N}]+)*/gu;

function wordsIn(text: string): Piece[] {
  return [...text.matchAll(WORD)].map((match) => ({ at: match.index, text: match[0] }));
}

/** Each place where a name stands in a text, with no letter or digit beside it. */
function occurrences(text: string, name: string): Piece[] {
  const found: Piece[] = [];
  for (let at = text.indexOf(name); at >= 0 && name !== ''; at = text.indexOf(name, at + 1))
    if (!/[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + name.length))) found.push({ at, text: name });
  return found;
}

/** The text with placeholders for two of its pieces. None unless something stands between them. */
function patternOf(text: string, pieces: readonly (readonly [Piece, string])[]): string | undefined {
  let [pattern, copied] = ['', 0];
  for (const [{ at, text: name }, placeholder] of pieces.toSorted(([a], [b]) => a.at - b.at)) {
    if (pattern !== '' && at <= copied) return undefined;
    pattern += text.slice(copied, at) + placeholder;
    copied = at + name.length;
  }
  // `search_all` is no notation for `search`.
  return /^[_-]?[a-z\d]/i.test(text.slice(copied)) ? undefined : pattern + text.slice(copied);
}

/** Tells what a written text names in a project, and in which notation. */
export class Namer {
  readonly project: Project;
  /** The names of each Node's outputs, by its address, once it is known where they stand. */
  readonly outputs = new Map<string, string[]>();
  readonly #matchers = new Map<string, NameMatcher>();
  readonly #tools = new Map<string, readonly Match[]>();

  constructor(project: Project) {
    this.project = project;
  }

  share(kind: ReferenceKind, names: readonly Name[]): number {
    return shareOf(names, (name) => this.matches(kind, name)[0]?.weight ?? 0);
  }

  /** Best first. */
  matches(kind: ReferenceKind, { value, holder }: Pick<Name, 'value' | 'holder'>): readonly Match[] {
    if (kind === 'node') return this.#isNode(holder, value) ? EXACT : [];
    if (kind !== 'tool' && kind !== 'output') {
      const isOwn = holder.kind === kind && holder.id === value;
      return !isOwn && hasResource(this.project, { kind, id: value }) ? EXACT : [];
    }
    if (namesInText(value).length !== 1) return [];
    if (kind === 'output') return this.#output(holder, value);
    const found = this.#tools.get(value) ?? this.#tool(value);
    this.#tools.set(value, found);
    return found;
  }

  /** Whether a text names nothing, but would name a thing of this kind if a slip in it were mended. */
  nearly(kind: ReferenceKind, name: Pick<Name, 'value' | 'holder'>): boolean {
    const { value, holder } = name;
    if (namesInText(value).length !== 1 || this.matches(kind, name).length > 0) return false;
    const isNear = (ids: FolderKind, word: string): boolean => {
      const ability = ids === 'node' ? abilityOf(holder.id) : '';
      const matcher =
        this.#matchers.get(`${ids} ${ability}`) ??
        new NameMatcher(ids === 'node' ? nodeNamesOf(this.project, ability) : idsOf(this.project, ids));
      this.#matchers.set(`${ids} ${ability}`, matcher);
      const own = [nameOf(holder.id), abilityOf(holder.id)];
      return (
        word.length >= SHORTEST_SLIP && !own.includes(word) && matcher.nearest(word).some((id) => !own.includes(id))
      );
    };
    const words = wordsIn(value).map(({ text }) => text);
    if (kind === 'output') return words.length > 1 && words.some((word) => isNear('node', word));
    if (kind !== 'tool') return isNear(kind, value);
    return (
      isNear('tool', value) || (words.length > 1 && words.some((word) => isNear('tool', word) || isNear('mcp', word)))
    );
  }

  /** Whether a text names anything, or nearly does. */
  mayName(holder: Resource, value: string): boolean {
    return (
      symbolsNamedIn(this.project, holder, value).length > 0 ||
      REFERENCE_KINDS.some((kind) => this.nearly(kind, { value, holder }))
    );
  }

  #isNode(holder: Resource, name: string): boolean {
    const id = holder.kind === 'ability' || holder.kind === 'node' ? `${abilityOf(holder.id)}/${name}` : name;
    return id !== holder.id && hasResource(this.project, { kind: 'node', id });
  }

  #tool(text: string): Match[] {
    const isLocal = (id: string): boolean => hasResource(this.project, { kind: 'tool', id });
    if (isLocal(text)) return [{ weight: 1, notation: ['tool', '<tool>'] }];
    const served = idsOf(this.project, 'mcp').flatMap((server) =>
      occurrences(text, server).flatMap((owner) => {
        const tools = [...(mcpToolsOf(this.project, server)?.keys() ?? []), ALL_TOOLS];
        return pairsOf('mcp-tool', text, owner, tools);
      }),
    );
    const local = wordsIn(text).flatMap((word): Match | [] => {
      const pattern = isLocal(word.text) && patternOf(text, [[word, '<tool>']]);
      return pattern ? { weight: served.length > 0 ? OWNER_ONLY / 2 : 1, notation: ['tool', pattern] } : [];
    });
    return [...served, ...local].sort((a, b) => b.weight - a.weight);
  }

  #output(holder: Resource, text: string): Match[] {
    const found = wordsIn(text)
      .filter((word) => holder.kind === 'node' && this.#isNode(holder, word.text))
      .flatMap((owner) => {
        const node = `${abilityOf(holder.id)}/${owner.text}`;
        return pairsOf('output', text, owner, this.outputs.get(node) ?? []).map((match) => ({
          ...match,
          node: nameOf(node),
        }));
      });
    return found.sort((a, b) => b.weight - a.weight);
  }
}

/** The notations in which a text names one of an owner's members. Failing that, its last word is taken for one. */
function pairsOf(kind: 'mcp-tool' | 'output', text: string, owner: Piece, members: readonly string[]): Match[] {
  const [ownerMark, memberMark] = kind === 'output' ? ['<node>', '<output>'] : ['<server>', '<tool>'];
  const matchOf = (member: Piece, weight: number): Match | [] => {
    const pattern = patternOf(text, [
      [owner, ownerMark],
      [member, memberMark],
    ]);
    return pattern ? { weight, notation: [kind, pattern] } : [];
  };
  const known = members
    .flatMap((member) => occurrences(text, member))
    .sort((a, b) => b.text.length - a.text.length || b.at - a.at)
    .flatMap((member) => matchOf(member, 1));
  const last = wordsIn(text).at(-1);
  return known.length > 0 || !last || last.at <= owner.at ? known : [matchOf(last, OWNER_ONLY)].flat();
}
