import type { Span } from '../../base/text.ts';
import type { Token } from './tokens.ts';
import type { PathSegment } from './uses.ts';

// Chains of operators are flat, so that the tree's depth follows the nesting of brackets and blocks, which is limited.

export type Expression =
  | { readonly kind: 'name'; readonly token: Token }
  /** A string whose text is its value. */
  | { readonly kind: 'string'; readonly value: PathSegment }
  /** A number, a constant such as `none`, or strings that are still to be unescaped and joined. */
  | { readonly kind: 'literal'; readonly tokens: readonly Token[] }
  | { readonly kind: 'chain'; readonly base: Expression; readonly steps: readonly Step[] }
  | { readonly kind: 'not'; readonly operand: Expression }
  | { readonly kind: 'signed'; readonly negative: boolean; readonly operand: Expression }
  | { readonly kind: 'in'; readonly item: Expression; readonly container: Expression }
  /** The keys and values of a `dict` take turns. */
  | { readonly kind: 'and' | 'or' | 'tuple' | 'list' | 'dict'; readonly operands: readonly Expression[] }
  /** As written: precedence matters only to evaluation. */
  | { readonly kind: 'operation'; readonly operands: readonly Expression[]; readonly operators: readonly string[] }
  | { readonly kind: 'conditional'; readonly branches: readonly Branch<Expression>[] };

export interface Arguments {
  readonly operands: readonly Expression[];
  /** For each operand its name, `*` or `**`; nothing for a positional one. */
  readonly labels: readonly (string | undefined)[];
}

/** The span is that of the name. */
export interface Applied extends Arguments, PathSegment {
  readonly kind: 'filter' | 'test';
  readonly negated: boolean;
}

export type Step =
  | { readonly kind: 'key'; readonly key: PathSegment; readonly dotted: boolean }
  | { readonly kind: 'index'; readonly operands: readonly Expression[] }
  /** What is left out stands as `NONE`. */
  | { readonly kind: 'slice'; readonly operands: readonly Expression[] }
  | ({ readonly kind: 'call' } & Arguments)
  | Applied;

/** An `else` has no test. */
export interface Branch<Body> {
  readonly test: Expression | undefined;
  readonly body: Body;
}

export interface Target {
  /** A name, a tuple of targets, or the chain `namespace.name`. */
  readonly target: Expression;
  /** Those that it binds. */
  readonly names: readonly string[];
}

export interface Assignment extends Target {
  readonly value: Expression;
}

export interface Signature {
  readonly parameters: readonly string[];
  readonly defaults: readonly Expression[];
}

interface Block {
  readonly body: Statement[];
}

/** Jinja sets up `loop`, `caller`, `varargs` and `kwargs` only for a body that names them. */
interface BlockWithNames extends Block {
  readonly mentions: Set<string>;
}

export interface Loop extends BlockWithNames {
  readonly kind: 'for';
  readonly assignment: Assignment;
  readonly filter: Expression | undefined;
  readonly recursive: boolean;
  readonly otherwise: Statement[];
}

export interface Macro extends BlockWithNames {
  readonly name: string;
  readonly signature: Signature;
}

export interface NamedBlock extends Block {
  readonly kind: 'block';
  readonly name: string;
  readonly scoped: boolean;
  readonly required: boolean;
}

export interface Load {
  readonly kind: 'load';
  readonly verb: 'include' | 'import' | 'from' | 'extends';
  readonly template: Expression;
  readonly ignoresMissing: boolean;
  readonly withContext: boolean;
  /** The names that it binds, each with the exported name that it stands for; none for the whole module. */
  readonly bindings: readonly (readonly [name: string, exported?: PathSegment])[];
}

export type Action =
  /** All between two tags, comments and raw blocks too. */
  | { readonly kind: 'text' }
  | { readonly kind: 'print'; readonly values: readonly Expression[] }
  | { readonly kind: 'set'; readonly assignment: Assignment }
  /** A `set` block or, with no target, a `filter` block. */
  | ({ readonly kind: 'capture'; readonly target?: Target; readonly filters: readonly Step[] } & Block)
  | { readonly kind: 'if'; readonly branches: (Branch<Statement[]> & { readonly tag?: Span })[] }
  | Loop
  | ({ readonly kind: 'with'; readonly assignments: readonly Assignment[] } & Block)
  | ({ readonly kind: 'autoescape'; readonly value: Expression } & Block)
  | ({ readonly kind: 'macro' } & Macro)
  | ({ readonly kind: 'call'; readonly call: Expression } & Macro)
  | NamedBlock
  | Load
  /** A tag of an extension that binds nothing. It never runs. */
  | { readonly kind: 'extension'; readonly values: readonly Expression[] }
  /** Where a half-typed text was cut off. */
  | { readonly kind: 'cursor' };

/** The span is that of its first tag. */
export type Statement = Action & Span;

export const NONE: Expression = { kind: 'literal', tokens: [] };
