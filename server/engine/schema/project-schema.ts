import type { Ajv, ErrorObject, ValidateFunction } from 'ajv';
import { isRecord, recordAt, stringAt } from '../base/data.ts';
import { t } from '../base/language.ts';
import { errorMessage } from '../base/refusal.ts';
import { type Span, withoutBom } from '../base/text.ts';
import { type CheckBranch, collapseAlternatives } from './alternatives.ts';
import { bundledSchema, fileSchemaOf } from './bundled.ts';
import { faultsOf } from './faults.ts';
import type { FileSchema, ReferencePlace, SchemaFault } from './file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { loadAjv } from './load-ajv.cjs';
import { DOCUMENT_URI, type JsonSchema, SchemaDocument, schemaPattern } from './schema-document.ts';
import { Shape } from './shape.ts';
import { TimeLimit } from './time-limit.ts';
import { findReferences } from './walk.ts';
import { quote } from './wording.ts';

/** Why a schema cannot be used, as whole sentences. */
export interface SchemaProblem {
  readonly problem: string;
}

/** A project's own schema over the bundled one. */
export interface ProjectSchema extends FileSchema {
  /** The same over another, which a field map has made. */
  over(base: FileSchema): FileSchema;
}

const FALSE_SCHEMA: ErrorObject = { keyword: 'false schema', instancePath: '', schemaPath: '', params: {} };
const TIME_LIMIT_MS = 5000;
/** The keywords with which a check can take more than linear time. */
const COSTLY_KEYWORDS = ['pattern', 'patternProperties', 'uniqueItems', '$ref', '$dynamicRef', '$recursiveRef'];

/** A project's own schema for a kind of file. It replaces the bundled checks, and adds to the bundled references. */
export function compileProjectSchema(
  kind: SchemaKind,
  text: string,
  timeLimit = TIME_LIMIT_MS,
): ProjectSchema | SchemaProblem {
  let json: unknown;
  try {
    json = JSON.parse(withoutBom(text));
  } catch (error) {
    return { problem: notJson(withoutBom(text), error) };
  }
  if (typeof json === 'boolean') json = json ? {} : { not: {} };
  if (!isRecord(json)) return { problem: t('The schema must be a JSON object.', 'schema 必须是一个 JSON 对象。') };
  try {
    const { $schema, ...root } = json;
    const document = new SchemaDocument(root);
    const problem = problemOf(document);
    if (problem !== undefined) return { problem };
    // Ajv skips a pattern whose schema takes anything, so a broken one would first throw while a file is checked.
    for (const schema of document.schemas) Object.keys(recordAt(schema, 'patternProperties')).forEach(schemaPattern);
    const ajv = compile(root, /2019-09|2020-12/.exec(stringAt($schema) ?? '')?.[0]);
    const over = (base: FileSchema): FileSchema => projectSchema(base, document, ajv, timeLimit);
    return { ...over(bundledSchema(kind)), over };
  } catch (error) {
    return { problem: doesNotCompile(error) };
  }
}

/** The parser's own message can quote the file, which might be any file, so only its position is used. */
function notJson(text: string, error: unknown): string {
  const offset = /at position (\d+)/.exec(errorMessage(error))?.[1];
  if (offset === undefined) return t('The schema is not valid JSON.', 'schema 不是合法的 JSON。');
  const line = text.slice(0, Number(offset)).split('\n').length;
  return t(`The schema is not valid JSON (line ${line}).`, `schema 不是合法的 JSON（第 ${line} 行）。`);
}

function problemOf(document: SchemaDocument): string | undefined {
  if (document.schemas.some((schema) => schema.$async)) {
    return t('The schema uses "$async", which is not supported.', 'schema 使用了不受支持的 "$async"。');
  }
  const outside = document.outsideReference();
  if (outside !== undefined) {
    const target = quote(outside.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, ''));
    return t(
      `The schema refers to ${target}. URLs and other files are never read: copy that part into the schema.`,
      `schema 引用了 ${target}。URL 和其他文件都不会被读取，请把那部分内容复制到 schema 中。`,
    );
  }
  if (document.hasEndlessLoop()) {
    return t(
      'The schema has a "$ref" that leads back to itself without end.',
      'schema 中有无限循环引用自身的 "$ref"。',
    );
  }
  return undefined;
}

function doesNotCompile(error: unknown): string {
  const missing = stringAt(error, 'missingRef');
  if (missing !== undefined) {
    const target = quote(missing.replace(DOCUMENT_URI, ''));
    return t(`The schema does not compile: ${target} names nothing in it.`, `schema 无法编译：其中不存在 ${target}。`);
  }
  const reason = errorMessage(error).replace('schema is invalid: data', '#').split(', data/')[0]?.slice(0, 200) ?? '';
  return t(`The schema does not compile: ${reason}.`, `schema 无法编译：${reason}。`);
}

function compile(root: JsonSchema, dialect: string | undefined, isOurs = false): Ajv {
  const regExp = Object.assign((source: string) => schemaPattern(source), { code: 'schemaPattern' });
  const ajv = new (loadAjv(dialect))({
    allErrors: true,
    verbose: true,
    meta: !isOurs,
    validateSchema: !isOurs,
    strict: false,
    strictNumbers: true,
    ownProperties: true,
    validateFormats: false,
    logger: false,
    code: { regExp, process: appendErrorsInPlace },
  });
  // Draft-04's name for `$id`, which ajv otherwise refuses.
  ajv.removeKeyword('id').addSchema(root, DOCUMENT_URI).getSchema(DOCUMENT_URI);
  return ajv;
}

/** Ajv copies all the errors so far after each failed `$ref`, which is quadratic. */
function appendErrorsInPlace(code: string): string {
  return code.replace(/vErrors\.concat\(([\w.]+)\)/g, '($1.forEach((error) => vErrors.push(error)), vErrors)');
}

/** A schema that we have made ourselves. It is compiled when it first checks a file. */
export function madeSchema(kind: SchemaKind, json: JsonSchema): FileSchema {
  const { $schema: _, ...root } = json;
  let validate: ValidateFunction | undefined;
  return fileSchemaOf(
    kind,
    root,
    () => (validate ??= compile(root, undefined, true).getSchema(DOCUMENT_URI) as ValidateFunction),
  );
}

function projectSchema(bundled: FileSchema, document: SchemaDocument, ajv: Ajv, timeLimit: number): FileSchema {
  const { kind } = bundled;
  const shape = Shape.of(document);
  const isCostly = document.schemas.some((schema) =>
    COSTLY_KEYWORDS.some((keyword) => schema[keyword] !== undefined && schema[keyword] !== '\\S'),
  );
  const limit = new TimeLimit(isCostly ? timeLimit : undefined);

  const errorsOf: CheckBranch = (schema, data) => {
    if (!isRecord(schema)) return schema ? [] : [FALSE_SCHEMA];
    const validate = ajv.getSchema(
      schema === document.root ? DOCUMENT_URI : `${DOCUMENT_URI}#${document.pointerOf(schema)}`,
    );
    return !validate || validate(data) ? [] : (validate.errors ?? []);
  };

  return {
    kind,
    shapes: [shape, ...bundled.shapes],
    check(root, written, top) {
      const data = written ?? {};
      const faults = limit.run(() => {
        const errors = collapseAlternatives(errorsOf(document.root, data), errorsOf);
        return faultsOf({ kind, shape, root, data, top }, errors);
      });
      return faults ?? [unfinished(top), ...bundled.check(root, data, top)];
    },
    referencePlaces(root) {
      const places = bundled.referencePlaces(root);
      if (!shape.holdsReferences) return places;
      return withoutRepeats([...places, ...findReferences(shape, root)]);
    },
  };
}

function unfinished({ start, end }: Span): SchemaFault {
  const message = t(
    'The schema named in the settings did not finish checking this file, so the bundled one was used. Look in it for a slow pattern or an endless "$ref".',
    '设置中指定的 schema 未能完成对此文件的检查，已改用内置 schema。请检查其中是否有过慢的 pattern 或无限循环的 "$ref"。',
  );
  return { start, end, code: 'schema', message, path: [] };
}

function withoutRepeats(places: readonly ReferencePlace[]): ReferencePlace[] {
  const seen = new Set<string>();
  return places.filter(({ path, isKey = false }) => {
    const place = JSON.stringify([path, isKey]);
    return !seen.has(place) && seen.add(place);
  });
}
