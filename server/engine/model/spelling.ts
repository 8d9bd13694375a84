import { bundledSchema, bundledSchemaJson } from '../schema/bundled.ts';
import { fieldAt } from '../schema/fields.ts';
import type { JsonSchema } from '../schema/schema-document.ts';
import type { KindMap } from './field-map/parse.ts';
import type { Reading } from './field-map/reading.ts';
import type { FileSchema, ReferencePlace } from '../schema/file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import type { YamlNode, YamlPath } from '../syntax/yaml/tree.ts';
import { ANY, type Field } from './fields.ts';
import { Notation, OUR_NOTATION } from './notation.ts';

/** How a project writes one kind of file. This class is our spelling, and a field map gives another. */
export class Spelling {
  readonly kind: SchemaKind;
  /** It speaks of the file as it is written. */
  readonly schema: FileSchema;
  readonly notation: Notation = OUR_NOTATION;
  /** The lines of the field map that are in effect. */
  readonly map: KindMap | undefined = undefined;

  constructor(schema: FileSchema) {
    this.kind = schema.kind;
    this.schema = schema;
  }

  /** Our JSON schema for the kind, in this spelling. */
  get json(): Readonly<JsonSchema> {
    return bundledSchemaJson(this.kind);
  }

  /** What turns a file into our spelling. None where it is in that already. */
  read(_tree: YamlNode | undefined): Reading | undefined {
    return undefined;
  }

  /** Whether the project has no such field, so that nothing may ask for it. */
  lacks(_field: Field): boolean {
    return false;
  }

  /** Where a field is written, as far as that can be said without a file. */
  placeOf({ steps }: Field): YamlPath {
    return steps;
  }

  /** What the project writes for one of a field's fixed values. */
  wordFor(_field: Field, word: string): string {
    return word;
  }

  /** A message from code that knows only our names, with each that stands in quotes respelt. */
  respell(message: string): string {
    return message.replace(/"([a-z_.]+)"/g, (quote, name: string) =>
      this.map && fieldAt(bundledSchema(this.kind), name.split('.'), undefined)
        ? `"${this.nameOf({ fileKind: this.kind, steps: name.split('.') })}"`
        : quote,
    );
  }

  /** The field in which a name stands. */
  fieldOf({ path }: ReferencePlace): Field | undefined {
    return { fileKind: this.kind, steps: path };
  }

  /** What a message calls a field: its dotted keys, from the top of the file or of the member that it lies in. */
  nameOf(field: Field): string {
    const path = this.placeOf(field);
    return path.slice(path.lastIndexOf(ANY) + 1).join('.');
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
