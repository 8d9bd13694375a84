import { valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, quoted } from '../../base/text.ts';
import { changeOf, type FileEdit, type Notice, type Plan } from '../../base/change.ts';
import { listOf, requireParsed, requireReadableReferrersOf } from '../../refactor/manage/broken-files.ts';
import { renameReferences } from '../../refactor/manage/mend-references.ts';
import { rangeOf } from '../../check/findings.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember } from '../../model/reference.ts';
import { allResources, nodesOf } from '../../model/resources.ts';
import { yamlTreeOf } from '../../model/views.ts';
import { unknownKeyPaths } from '../../schema/fields.ts';
import { ELEMENT } from '../../syntax/template/uses.ts';
import { pairAt } from '../../syntax/yaml/navigate.ts';
import { notDeclared } from './prepare.ts';
import { declaringMemberOf, type Declaration } from '../../model/declarations.ts';
import { locationOf } from '../../model/view.ts';
import { fragmentsOf, promptFileOf } from '../../model/fragments.ts';

/** Renames what a YAML key declares: an input, an output or a variable of the Config. */
export function planKeyRename(project: Project, symbol: SymbolId, newName: string): Plan<undefined> {
  const { view, field } = declaringMemberOf(project, symbol) as Declaration;
  const { file } = view;
  const name = String(field.steps.at(-1));
  requireUsable(newName);
  requireParsed(project, [file]);
  if (!view.has(field)) throw notDeclared(name);
  if (view.has({ ...field, steps: field.steps.with(-1, newName) })) {
    const place = quoted(view.pathOf({ ...field, steps: field.steps.slice(0, -1) }).join('.'));
    const message = t(
      `${place} in ${file} already has ${quoted(newName)}. Choose another name.`,
      `${file} 的 ${place} 中已有 ${quoted(newName)}。请换一个名称。`,
    );
    throw new Refusal('id-taken', message);
  }
  requireReadableReferrersOf(project, symbol);
  if (symbol.kind === 'output') refuseUnknownUses(project, symbol);
  const edits = renameReferences(project, symbol, newName, {
    file,
    operations: view.rename(field, newName),
  });
  return { change: changeOf({ edits }), notices: stringsLeft(project, symbol, name, edits), details: undefined };
}

/** Any other name can be written: YAML quotes it, and a template reads it, with no escapes, as `inputs["a name"]`. */
function requireUsable(name: string): void {
  if (name !== '' && name !== ELEMENT && !/["'\\\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(name)) return;
  const message = t(
    `${quoted(name)} cannot be a name. Use text on one line, without quotes or backslashes.`,
    `${quoted(name)} 不能用作名称。请使用不含引号和反斜杠的单行文字。`,
  );
  throw new Refusal('id-invalid', message);
}

function holds(value: unknown, text: string): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some((inner) => holds(inner, text))
    : value === text;
}

/** `node.output` under a key that the schema does not know may well be a reference. */
function refuseUnknownUses(project: Project, output: SymbolId): void {
  const { owner, name } = splitMember(output);
  const ability = abilityOf(owner);
  const written = project.spellingOf('node').notation.write('output', `${nameOf(owner)}.${name}`);
  const places = [{ kind: 'ability', id: ability } as const, ...nodesOf(project, ability)].flatMap((resource) => {
    const file = mainFileOf(resource);
    const { view, references } = project.facts(file);
    const data = view?.written;
    const isAliased = references.some(({ site }) => site.form === 'yaml' && site.alias && site.written === written);
    if (isAliased || !holds(data, written)) return [];
    return unknownKeyPaths(project.schemaFor(resource.kind), yamlTreeOf(project, file))
      .filter((path) => holds(valueAt(data, path), written))
      .map(
        (path) =>
          `${file}:${rangeOf(project, locationOf(file, pairAt(view?.tree, path)?.key)).line}: ${quoted(path.join('.'))}`,
      );
  });
  if (places.length === 0) return;
  const list = listOf(places);
  const message = t(
    `${quoted(written)} stands under an unknown key, where it may be a reference. Change it by hand first:${list}`,
    `${quoted(written)} 出现在未知的 key 下，可能是引用。请先手动修改：${list}`,
  );
  throw new Refusal('possible-reference', message);
}

/** A template can also reach a key through a string, as in `"city" in inputs`, which the index does not follow. */
function stringsLeft(project: Project, symbol: SymbolId, name: string, edits: readonly FileEdit[]): Notice[] {
  if (symbol.kind === 'output') return [];
  const readers: readonly Resource[] =
    symbol.kind === 'input' ? [{ kind: 'node', id: splitMember(symbol).owner }] : allResources(project);
  const editsOf = new Map(edits.map((file) => [file.path, file.edits]));
  const holdsString = (text: string): boolean => text.includes(`"${name}"`) || text.includes(`'${name}'`);
  const message = t(
    `The string ${quoted(name)} still stands here. Change it by hand if it means the renamed key.`,
    `此处仍有字符串 ${quoted(name)}。如果指的是重命名的 key，请手动修改。`,
  );
  const templates = readers.flatMap((reader) =>
    fragmentsOf(project, reader).files.concat(promptFileOf(project, reader) ?? []),
  );
  return [...new Set(templates)]
    .filter((file) => holdsString(project.store.text(file) ?? ''))
    .flatMap((file) => {
      const text = applyEdits(project.store.text(file) ?? '', editsOf.get(file) ?? []);
      const lines = new LineIndex(text);
      return [...text.matchAll(/\{[{%][^]*?(?:[}%]\}|$)/g)]
        .filter(([tag]) => holdsString(tag))
        .map(({ index }) => ({ code: 'mention-left', message, file, line: lines.positionAt(index).line + 1 }));
    });
}
