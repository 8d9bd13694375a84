import type { Span } from '../base/text.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type { PythonModule } from '../syntax/script/outline.ts';
import type { Fault } from './diagnostic.ts';
import type { Resource } from './layout.ts';
import type { Reference, SymbolId } from './reference.ts';
import { View } from './view.ts';
import { Spelling } from './spelling.ts';
import { PromptScope, type ScopeRoot } from './prompt-scope.ts';
import { type PathSegment } from '../syntax/template/uses.ts';

/** What one file says. It depends on the file's text, place and schema alone, never on another file. */
export interface Facts {
  /** False when the file is missing, unreadable or broken: it may then hold references that are not listed. */
  readonly parsed: boolean;
  readonly faults: readonly Fault[];
  readonly references: readonly Reference[];
  /** Set where reading `references` first parses the file: all that they require to exist is among these. */
  readonly mayRequire?: readonly SymbolId[];
  /** A YAML file's or a frontmatter's values. */
  readonly view?: View;
  /** Where the YAML is, when it is not the whole file. */
  readonly yamlSpan?: Span;
  readonly python?: PythonModule;
  /** A prompt's. Where they lead depends on other files: see `fragmentsOf`. */
  readonly hasIncludes?: boolean;
  /** The roots that a prompt reads as a whole, as `inputs | tojson` does. */
  readonly wholeRoots?: readonly ScopeRoot[];
  /** Each `{name}` in a prompt's text. */
  readonly braced?: readonly PathSegment[];
}

export interface Source {
  readonly path: string;
  readonly text: string;
  readonly resource: Resource;
  readonly spellingOf: (kind: SchemaKind) => Spelling;
  readonly scopeOf: (resource: Resource) => PromptScope;
}

export type FileReader = (source: Source) => Facts;

export const NONE: readonly never[] = [];
export const NOTHING_TO_SAY: Facts = { parsed: true, faults: NONE, references: NONE };

export function unparsed(faults: readonly Fault[]): Facts {
  return { parsed: false, faults, references: NONE };
}
