import { isDeepStrictEqual } from 'node:util';
import { type Change, changeOf } from '../../base/change.ts';
import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { editYaml, formatDocument, type YamlOperation } from '../../edit/yaml/edit.ts';
import type { Line } from '../../model/field-map/learn/lines.ts';
import { formatPlace, parsePlace } from '../../model/field-map/place.ts';
import { SETTINGS } from '../../model/fields.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { viewOf } from '../../model/views.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';

type Data = Record<string, unknown>;

/** A place as we would write it, so that two spellings of one compare equal. */
function normalized(text: unknown): unknown {
  const place = typeof text === 'string' ? parsePlace(text) : undefined;
  return place ? formatPlace(place) : text;
}

function mapAt(data: Data, key: string): Data {
  if (!isRecord(valueAt(data, [key]))) data[key] = {};
  return data[key] as Data;
}

function addLine(fields: Data, { section, keys: [key, inner], value, beside }: Line): void {
  const own = mapAt(fields, section);
  const [holder, name] = inner === undefined ? [own, key] : [mapAt(own, key), inner];
  const written = Object.keys(holder).find((each) => normalized(each) === name) ?? name;
  const had = [valueAt(holder, [written]) ?? []].flat();
  const missing = [...new Set([...(beside ?? []), value])].filter((each) => !had.map(normalized).includes(each));
  if (missing.length === 0) return;
  const joined = beside || (had.length > 0 && inner === undefined) ? [...had, ...missing] : value;
  Object.defineProperty(holder, written, { value: joined, enumerable: true, writable: true, configurable: true });
}

/** A place whose question has been answered is no longer unsure. */
function dropSettled(fields: Data, lines: readonly Line[]): void {
  for (const { section, keys, value } of lines.filter((line) => line.keys[0] !== 'unsure')) {
    const unsure = valueAt(fields, [section, 'unsure']);
    if (!isRecord(unsure)) continue;
    const place = keys[1] ?? value;
    const isSettled = (key: string): boolean =>
      normalized(key) === place ||
      (keys[0] === 'ignore' && formatPlace({ path: parsePlace(key)?.path ?? [] }) === place);
    for (const key of Object.keys(unsure).filter(isSettled)) delete unsure[key];
    if (Object.keys(unsure).length === 0) delete mapAt(fields, section).unsure;
  }
}

/** The least that turns one value into another, so that comments and layout stay. */
function operationsBetween(before: unknown, after: unknown, path: YamlPath): YamlOperation[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (after === undefined) return [{ op: 'remove', path }];
  if (Array.isArray(before) && Array.isArray(after))
    return after.slice(before.length).map((value: unknown) => ({ op: 'append', path, value }));
  if (!isRecord(before) || !isRecord(after)) return [{ op: 'set', path, value: after }];
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    operationsBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
}

/** Adds lines to the field map, and changes nothing else. */
export function settingsChange(project: Project, all: readonly Line[]): Change {
  const lines = all.filter(({ keys }) => keys[0] !== 'left');
  const settings = viewOf(project, 'settings');
  const before = settings.raw(SETTINGS.fields);
  const fields = isRecord(before) ? (JSON.parse(JSON.stringify(before)) as Data) : {};
  for (const line of lines) addLine(fields, line);
  dropSettled(fields, lines);
  const path = settings.pathOf(SETTINGS.fields);
  const operations = lines.length === 0 ? [] : operationsBetween(before, fields, path);
  if (operations.length === 0) return changeOf({});
  const text = project.store.text(SETTINGS_FILE);
  if (text !== undefined)
    return changeOf({
      edits: [{ path: SETTINGS_FILE, before: text, edits: editYaml(SETTINGS_FILE, text, operations) }],
    });
  const heading = t(
    "# How this project spells its fields: trismind-lsp's name, then the project's.",
    '# 本项目的字段写法：先写 trismind-lsp 的名称，再写项目的名称。',
  );
  const content = `${heading}\n${formatDocument({ [String(path[0])]: fields })}`;
  return changeOf({ creations: [{ path: SETTINGS_FILE, content }] });
}
