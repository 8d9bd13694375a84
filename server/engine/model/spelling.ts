import type { FileSchema } from '../schema/file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import { ANY, type Field } from './fields.ts';
import { Notation, OUR_NOTATION } from './notation.ts';

/** How a project writes one kind of file. */
export class Spelling {
  readonly kind: SchemaKind;
  /** It speaks of the file as it is written. */
  readonly schema: FileSchema;
  readonly notation: Notation = OUR_NOTATION;

  constructor(schema: FileSchema) {
    this.kind = schema.kind;
    this.schema = schema;
  }

  /** What a message calls a field: its dotted keys, from the top of the file or of the member that it lies in. */
  nameOf(field: Field): string {
    return field.steps.slice(field.steps.lastIndexOf(ANY) + 1).join('.');
  }

  /** The last key of that name. */
  keyOf(field: Field): string {
    return String(field.steps.at(-1));
  }

  /** The field that a written path leads to. `written` is as much of the file's data as there is. */
  fieldAt(path: YamlPath, _written: unknown): Field | undefined {
    return { fileKind: this.kind, steps: path };
  }

  /** The data of a new file that has these values. */
  raise(values: object): unknown {
    return values;
  }
}

const plainSpellings = new WeakMap<FileSchema, Spelling>();

/** Always the same object, so that two states of a project can share their facts. */
export function plainSpelling(schema: FileSchema): Spelling {
  let spelling = plainSpellings.get(schema);
  if (!spelling) plainSpellings.set(schema, (spelling = new Spelling(schema)));
  return spelling;
}
