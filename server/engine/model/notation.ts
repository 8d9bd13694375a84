import type { ReferenceKind } from '../schema/file-schema.ts';

/** Our own. Ids and the values of a view are always in these, whatever a project writes. */
export const OUR_PATTERNS = { 'mcp-tool': '<server>/<tool>', tool: '<tool>', output: '<node>.<output>' } as const;
export type NotatedKind = keyof typeof OUR_PATTERNS;
export type Patterns = Readonly<Record<NotatedKind, string>>;

export const PLACEHOLDER = /<(?:server|tool|node|output)>/g;

/** One name in a written reference, and where it starts. */
export interface Piece {
  readonly name: string;
  readonly at: number;
}

/** A pattern's text before, between and after its names. */
class Form {
  readonly #before: string;
  readonly #between: string | undefined;
  readonly #after: string;
  /** The owner comes last, as in `<tool>@<server>`. */
  readonly #isReversed: boolean;

  constructor(pattern: string) {
    const [before = '', ...rest] = pattern.split(PLACEHOLDER);
    this.#before = before;
    this.#after = rest.pop() ?? '';
    this.#between = rest[0];
    this.#isReversed = /<(?:tool|output)>.*<(?:server|node)>/.test(pattern);
  }

  /** Whether an id can hold what stands between the names, so that the text alone does not say where to split. */
  get isAmbiguous(): boolean {
    return /^\w+$/.test(this.#between ?? '');
  }

  write(owner: string, name = ''): string {
    const [first, second] = this.#isReversed ? [name, owner] : [owner, name];
    return this.#before + first + (this.#between ?? '') + second + this.#after;
  }

  /** The owner first. `owners` are the ids that it may have, longest first. */
  split(text: string, owners: readonly string[]): Piece[] | undefined {
    const [before, between, after] = [this.#before.trim(), this.#between, this.#after.trim()];
    if (!text.startsWith(before) || !text.slice(before.length).endsWith(after)) return undefined;
    const padded = text.slice(before.length, text.length - after.length);
    const inner = after === '' ? padded : padded.trim();
    const at = before.length + padded.indexOf(inner);
    if (between === undefined) return [{ name: inner, at }];
    const cut = this.#cutOf(inner, between, owners);
    if (cut < 0) return undefined;
    const next = cut + between.length;
    const pieces = [
      { name: inner.slice(0, cut), at },
      { name: inner.slice(next), at: at + next },
    ];
    return this.#isReversed ? pieces.reverse() : pieces;
  }

  #cutOf(text: string, between: string, owners: readonly string[]): number {
    for (const owner of owners) {
      if (this.#isReversed ? text.endsWith(between + owner) : text.startsWith(owner + between))
        return this.#isReversed ? text.length - owner.length - between.length : owner.length;
    }
    // `weather_query` is a local Tool unless there is a server `weather`.
    if (between === '_' && this.#before + this.#after === '') return -1;
    return this.#isReversed ? text.lastIndexOf(between) : text.indexOf(between);
  }
}

/** How a kind of file writes the name of a tool or an output. */
export class Notation {
  readonly patterns: Patterns;
  readonly #forms: Readonly<Record<NotatedKind, Form>>;
  readonly #servers: readonly string[];

  /** `serversOf` is only asked for a pattern such as `<server>_<tool>`. */
  constructor(patterns: Patterns, serversOf: () => readonly string[] = () => []) {
    this.patterns = patterns;
    this.#forms = {
      'mcp-tool': new Form(patterns['mcp-tool']),
      tool: new Form(patterns.tool),
      output: new Form(patterns.output),
    };
    this.#servers = this.#forms['mcp-tool'].isAmbiguous ? serversOf().toSorted((a, b) => b.length - a.length) : [];
  }

  /** A server and its tool, a Node and its output, or one name. None for a text that is not in this notation. */
  split(kind: ReferenceKind, written: string): Piece[] | undefined {
    const forms = this.#forms;
    if (kind === 'output') return forms.output.split(written, []);
    if (kind !== 'tool') return [{ name: written, at: 0 }];
    const local = forms.tool.split(written, []);
    // `local:weather` is no tool of a server `local`.
    if (local && this.patterns.tool !== OUR_PATTERNS.tool) return local;
    return forms['mcp-tool'].split(written, this.#servers) ?? local;
  }

  /** A written name in our notation: `github/search`, `collect.days`. Any other text stays as it is. */
  read(kind: ReferenceKind, written: string): string {
    const names = this.split(kind, written)?.map(({ name }) => name);
    return names?.join(kind === 'output' ? '.' : '/') ?? written;
  }

  /** The reverse. */
  write(kind: ReferenceKind, name: string): string {
    if (kind !== 'tool' && kind !== 'output') return name;
    const [owner, member] = OUR_NOTATION.split(kind, name) ?? [];
    if (!owner) return name;
    return this.#forms[kind === 'tool' && member ? 'mcp-tool' : kind].write(owner.name, member?.name);
  }
}

export const OUR_NOTATION = new Notation(OUR_PATTERNS);
