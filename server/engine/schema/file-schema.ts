import type { Span } from '../base/text.ts';
import type { YamlNode, YamlPath, YamlScalar } from '../syntax/yaml/tree.ts';
import type { Shape } from './shape.ts';
import { FOLDER_KINDS, type SchemaKind } from '../base/kinds.ts';

/** The values of `x-trismind-ref`. An MCP server is named through its tools, by `tool`. */
export const REFERENCE_KINDS = [...FOLDER_KINDS.filter((kind) => kind !== 'mcp'), 'output'] as const;
export type ReferenceKind = (typeof REFERENCE_KINDS)[number];

export interface SchemaFault extends Span {
  readonly code: 'schema' | 'unknown-key';
  readonly message: string;
  /** The key or value at fault; for a missing key, the map that lacks it. */
  readonly path: YamlPath;
  /** Keys or values that could replace the text in the span. */
  readonly suggestions?: readonly string[];
  /** A required key to add to the map at `path`. Not set when it is there, but misspelt or with no value. */
  readonly missingKey?: string;
}

/** A string that names something. */
export interface ReferencePlace {
  readonly kind: ReferenceKind;
  readonly path: YamlPath;
  readonly name: string;
  /** Where the name is written. Through an alias or a merge key, several places share one scalar. */
  readonly scalar: YamlScalar;
  /** The first alias on the way to it, if any. */
  readonly alias: Span | undefined;
  /** The name is the last key of `path`, and not its value. */
  readonly isKey?: boolean;
  /** What goes when the name is removed, where that may be more than the name. */
  readonly entry?: YamlPath;
  /** Its path in our spelling, if a field map gives it one. */
  readonly steps?: YamlPath;
}

export interface FileSchema {
  readonly kind: SchemaKind;
  /** What is known of the file's keys: the project's schema, if any, then the bundled one. */
  readonly shapes: readonly Shape[];
  /** `data` is `toData(root)`. A fault about the top level is put at `top`. */
  check(root: YamlNode | undefined, data: unknown, top: Span): SchemaFault[];
  referencePlaces(root: YamlNode | undefined): ReferencePlace[];
}
