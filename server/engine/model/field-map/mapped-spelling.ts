import type { FileSchema, ReferencePlace } from '../../schema/file-schema.ts';
import { madeSchema, type ProjectSchema } from '../../schema/project-schema.ts';
import type { JsonSchema } from '../../schema/schema-document.ts';
import { treeOf } from '../../syntax/yaml/nodes.ts';
import type { YamlNode, YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY, type Field } from '../fields.ts';
import type { Notation } from '../notation.ts';
import { Spelling } from '../spelling.ts';
import { filledIn, NAME_KEY, reach } from './arranged.ts';
import type { Dialect } from './dialect.ts';
import type { KindMap } from './parse.ts';
import { formatPlace, type Place } from './place.ts';
import { raiseInto } from './raising.ts';
import { Reading } from './reading.ts';
import { writtenSchemaOf } from './written-schema.ts';

/** The spelling that a field map gives. */
export class MappedSpelling extends Spelling {
  override readonly notation: Notation;
  override readonly map: KindMap;
  readonly #dialect: Dialect;
  readonly #json: JsonSchema;

  /** `own` is the schema that the settings name for this kind. */
  constructor(dialect: Dialect, own: ProjectSchema | undefined) {
    const json = writtenSchemaOf(dialect);
    const mapped: FileSchema = {
      ...madeSchema(dialect.kind, json),
      referencePlaces: (root) => new Reading(dialect, root).references(),
    };
    super(own?.over(mapped) ?? mapped);
    this.notation = dialect.notation;
    this.map = dialect.map;
    this.#dialect = dialect;
    this.#json = json;
  }

  override get json(): Readonly<JsonSchema> {
    return this.#json;
  }

  override read(tree: YamlNode | undefined): Reading {
    return new Reading(this.#dialect, tree);
  }

  override lacks({ steps }: Field): boolean {
    return reach(this.#dialect.root, steps).field.form === 'absent';
  }

  override placeOf({ steps }: Field): YamlPath {
    const { field, within, rest } = reach(this.#dialect.root, steps);
    const isName = within?.members.isList && field === within.members.member && rest[0] === NAME_KEY;
    const below = isName ? (within.members.container.nameKeys ?? []) : rest;
    return field.form === 'absent' ? steps : [...filledIn(field.path, within?.step), ...below];
  }

  override nameOf(field: Field): string {
    const container = this.#testedContainer(field);
    return container ? formatPlace(container) : super.nameOf(field) || this.keyOf(field);
  }

  override keyOf(field: Field): string {
    const key = this.placeOf(field).findLast((step) => step !== ANY) ?? field.steps.at(-1);
    return this.#testedContainer(field)?.test?.value ?? String(key);
  }

  /** A list of ours that shares its place with others is known by the value of its entries. */
  #testedContainer({ steps }: Field): Place | undefined {
    const { field } = reach(this.#dialect.root, steps);
    return field.form === 'names' && field.containers[0].test ? field.containers[0] : undefined;
  }

  override wordFor(field: Field, word: string): string {
    return String(this.#dialect.raise(reach(this.#dialect.root, field.steps).field, word));
  }

  override fieldAt(path: YamlPath, written: unknown): Field | undefined {
    const steps = this.read(treeOf(written)).stepsAt(path);
    return steps && { fileKind: this.kind, steps };
  }

  override fieldOf({ steps }: ReferencePlace): Field | undefined {
    return steps && { fileKind: this.kind, steps };
  }

  override raise(values: object): unknown {
    return raiseInto(this.#dialect, {}, this.#dialect.root, values);
  }
}
