import { valueAt, isRecord, recordAt } from '../base/data.ts';
import { FILE_START, type Location, type Span, type TextEdit } from '../base/text.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { contentSpan, nodeAt, pairAt, resolve, toData } from '../syntax/yaml/navigate.ts';
import type { YamlOperation } from '../syntax/yaml/operations.ts';
import { parseYaml } from '../syntax/yaml/parse.ts';
import type { YamlNode, YamlPath } from '../syntax/yaml/tree.ts';
import { type Field, isField, MCP } from './fields.ts';
import type { Spelling } from './spelling.ts';
import { type Tolerant, type Values, valuesOf, type Unchecked } from './values.ts';
import { treeOf } from '../syntax/yaml/nodes.ts';
import { NAME_KEY } from './field-map/arranged.ts';
import type { Located, Reading } from './field-map/reading.ts';
import { Writing } from './field-map/writing.ts';

export interface Document {
  readonly text: string;
  /** Where the YAML is, when it is not the whole text. */
  readonly span: Span | undefined;
  readonly written: unknown;
  /** Some key has no value, and so is not in `written`. */
  readonly hasBareKey?: boolean;
  /** The same in our spelling, where a field map makes that differ. It is worked out from `written` if not given. */
  readonly lowered?: unknown;
}

/** One YAML file in our terms. That of a missing or broken file has no values, and can still name its fields. */
export class View<Kind extends SchemaKind = SchemaKind> {
  readonly file: string;
  readonly spelling: Spelling;
  readonly #document: Document | undefined;
  #values: Values<Kind> | undefined;
  #tree: YamlNode | undefined;
  #lowered: unknown;
  #knownReading: Reading | undefined;

  constructor(file: string, spelling: Spelling, document?: Document) {
    this.file = file;
    this.spelling = spelling;
    this.#document = document;
  }

  get parsed(): boolean {
    return this.#document !== undefined;
  }

  /** False too for an empty file. */
  get isMap(): boolean {
    return isRecord(this.#data);
  }

  get values(): Values<Kind> {
    return (this.#values ??= valuesOf(this.spelling.kind as Kind, this.#data));
  }

  get unchecked(): Unchecked<Kind> {
    return recordAt(this.#data) as Unchecked<Kind>;
  }

  /** The data with the project's own keys, for what treats every key alike. No field's name finds anything in it. */
  get written(): unknown {
    return this.#document?.written;
  }

  /** The same with the keys that have no value, which may be names: `skills: {a, b}`. */
  get withBareKeys(): unknown {
    return this.#document?.hasBareKey ? toData(this.tree, { keepNulls: true }) : this.written;
  }

  /** Parsed again when asked for: few files ever need a position that is not a reference's. */
  get tree(): YamlNode | undefined {
    const document = this.#document;
    if (document?.written === undefined) return undefined;
    return (this.#tree ??= parseYaml(document.text, { range: document.span }).root);
  }

  get #data(): unknown {
    if (!this.spelling.map || this.written === undefined) return this.written;
    return (this.#lowered ??= this.#document?.lowered ?? this.spelling.read(treeOf(this.written))?.data());
  }

  get #reading(): Reading | undefined {
    return this.spelling.map && (this.#knownReading ??= this.spelling.read(this.tree));
  }

  get #writing(): Writing | undefined {
    return this.#reading && new Writing(this.#reading);
  }

  #locate({ steps }: Field): Located | undefined {
    return this.#reading ? this.#reading.locate(steps) : { path: steps };
  }

  get<Value>({ steps }: Field<Value>): Tolerant<Value> | undefined {
    return valueAt(this.values, steps) as Tolerant<Value> | undefined;
  }

  /** A field's value, of whatever type. */
  raw({ steps }: Field): unknown {
    return valueAt(this.#data, steps);
  }

  /** The same with its nulls, which a JSON schema may need: `default: null`. */
  exact(field: Field): unknown {
    const reading = this.#reading;
    return reading ? valueAt(reading.data(true), field.steps) : toData(this.nodeOf(field), { keepNulls: true });
  }

  /** A scalar as text, even where the schema wants it in quotes. */
  text(field: Field): string | undefined {
    const value = this.raw(field);
    const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    return isScalar ? String(value) : undefined;
  }

  /** Whether a field has a value of the wrong type. That is the schema's fault to report, and no other rule's. */
  isWrong(field: Field): boolean {
    return this.get(field) === undefined && this.raw(field) !== undefined;
  }

  /** Whether a field is written, even with no value. */
  has(field: Field): boolean {
    return this.nodeOf(field) !== undefined;
  }

  /** Where a field is written, or would be. */
  pathOf(field: Field): YamlPath {
    return this.#locate(field)?.path ?? this.spelling.placeOf(field);
  }

  /** A field's value as it is written. */
  nodeOf(field: Field): YamlNode | undefined {
    const located = this.#locate(field);
    return located && (located.isKey ? pairAt(this.tree, located.path)?.key : nodeAt(this.tree, located.path));
  }

  /** What names a field: its key, or whatever else holds a member's name. */
  nameNodeOf(field: Field): YamlNode | undefined {
    if (isField(field, MCP.tools.at())) return this.nodeOf(MCP.tools.at(Number(field.steps.at(-1))).name);
    const located = this.#locate(field);
    return located && (located.entry?.name ?? pairAt(this.tree, located.path)?.key);
  }

  /** Without quotes, or else the start of the file. */
  valueLocation(field: Field): Location {
    return locationOf(this.file, this.nodeOf(field));
  }

  keyLocation(field: Field): Location {
    return locationOf(this.file, this.nameNodeOf(field));
  }

  /** The field that a written path leads to. */
  fieldAt(path: YamlPath): Field | undefined {
    const steps = this.#reading ? this.#reading.stepsAt(path) : path;
    return steps && { fileKind: this.spelling.kind, steps };
  }

  /** What a written key or value is in our spelling. The `name` of a listed input is its key, and so on. */
  standingOf(path: YamlPath, isKey: boolean): { field: Field | undefined; isKey: boolean } {
    const member = this.#reading?.memberNamedAt(path, isKey);
    if (!member) return { field: this.fieldAt(path), isKey };
    const { isList, steps } = member.members;
    const field = { fileKind: this.spelling.kind, steps: [...steps, member.step, ...(isList ? [NAME_KEY] : [])] };
    return { field, isKey: !isList };
  }

  set<Value>(field: Field<Value>, value: NoInfer<Tolerant<Value>>): YamlOperation[] {
    return this.#writing?.set(field.steps, value) ?? [{ op: 'set', path: field.steps, value }];
  }

  /** `beside` is written with a name where the project's list has room for it: `{id: a, retries: 2}`. */
  append<Item>(list: Field<Item[]>, value: NoInfer<Tolerant<Item>>, beside?: unknown): YamlOperation[] {
    return this.#writing?.append(list.steps, value, beside) ?? [{ op: 'append', path: list.steps, value }];
  }

  remove(field: Field): YamlOperation[] {
    return this.#writing?.remove(field.steps) ?? [{ op: 'remove', path: field.steps }];
  }

  /** Gives an input, a variable or another member a new name. */
  rename(member: Field, name: string): YamlOperation[] {
    return this.#writing?.rename(member.steps, name) ?? [{ op: 'renameKey', path: member.steps, name }];
  }

  /** Changes a part of a field's text. */
  replaceIn(field: Field, edit: TextEdit): YamlOperation[] {
    return this.#writing?.replaceIn(field.steps, edit) ?? [{ op: 'replaceInScalar', path: field.steps, ...edit }];
  }
}

/** A node without its quotes, or else the start of the file. */
export function locationOf(file: string, node: YamlNode | undefined): Location {
  const value = node && resolve(node);
  const { start, end } = value?.kind === 'scalar' ? contentSpan(value) : (value ?? FILE_START);
  return { file, start, end };
}

/** Where the value at a written path is. */
export function writtenLocation({ file, tree }: View, path: YamlPath): Location {
  return locationOf(file, nodeAt(tree, path));
}
