import { isDeepStrictEqual } from 'node:util';
import { groupBy, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, quoted } from '../../base/text.ts';
import { type Change, changeOf, type FileEdit, type Notice, type Plan } from '../../base/change.ts';
import { listOf, requireParsed, requireReadableReferrersOf } from '../../refactor/manage/broken-files.ts';
import { renameReferences } from '../../refactor/manage/mend-references.ts';
import { rangeOf } from '../../check/findings.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember, variableId, variablePath } from '../../model/reference.ts';
import { allResources, nodesOf } from '../../model/resources.ts';
import { fieldMapOf } from '../../model/field-map/spellings.ts';
import { namesInText } from '../../model/named-in.ts';
import { OUR_ROOTS, SCOPE_ROOTS } from '../../model/prompt-scope.ts';
import { referencesTo } from '../../model/reference-index.ts';
import { scopeOf } from '../../model/symbols.ts';
import { textsIn } from '../../model/unread.ts';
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
  const change = changeOf({ edits });
  refuseCapture(project, change, symbol, newName);
  return { change, notices: mentionsLeft(project, symbol, name, edits), details: undefined };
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

/** `{{ days }}` has no root to tell it from a variable, a loop's name or a keyword. */
function refuseCapture(project: Project, change: Change, symbol: SymbolId, newName: string): void {
  const { roots } = fieldMapOf(project);
  if (symbol.kind === 'output' || isDeepStrictEqual(roots, OUR_ROOTS)) return;
  const renamed = {
    ...symbol,
    id: `${scopeOf(symbol)}.${symbol.kind === 'variable' ? variableId([newName]) : newName}`,
  };
  const filesOf = (state: Project, each: SymbolId): string[] => referencesTo(state, each).map(({ file }) => file);
  const [was, is] = [
    [...filesOf(project, symbol), ...filesOf(project, renamed)],
    filesOf(project.after(change), renamed),
  ];
  const [before, after] = [groupBy(was, String), groupBy(is, String)];
  const file = [...was, ...is].find((each) => before.get(each)?.length !== after.get(each)?.length);
  if (file === undefined) return;
  const message = t(
    `In ${file}, ${quoted(newName)} has another meaning already, or cannot stand as a name. Choose another.`,
    `在 ${file} 中，${quoted(newName)} 已有其他含义，或不能用作名称。请换一个。`,
  );
  throw new Refusal('name-conflict', message);
}

/** Finds a name close behind what holds it, in any notation: `plan.days`, `steps.plan.out.days`, `inputs["days"]`. */
function addressPattern(project: Project, symbol: SymbolId, name: string): RegExp {
  const { roots } = fieldMapOf(project);
  const steps = symbol.kind === 'variable' ? variablePath(symbol.id).slice(0, -1) : [];
  const root = SCOPE_ROOTS.find((each) => each === (symbol.kind === 'input' ? 'inputs' : steps.join('.')));
  const holders = root ? [root, ...roots[root].slice(-1)] : [steps.at(-1) ?? nameOf(splitMember(symbol).owner)];
  const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const between = String.raw`(?:(?:[^\w\s]|__){1,3}(?:out(?:put)?s?\W{1,3})?)`;
  return new RegExp(String.raw`(?<!\w)(?:${holders.map(escaped).join('|')})${between}${escaped(name)}(?!\w)`, 'g');
}

/** The resources whose files can name a member. */
function readersOf(project: Project, symbol: SymbolId): readonly Resource[] {
  if (symbol.kind === 'variable') return allResources(project);
  const { owner } = splitMember(symbol);
  const ability = abilityOf(owner);
  if (symbol.kind === 'input') return [{ kind: 'node', id: owner }];
  return [{ kind: 'ability', id: ability }, ...nodesOf(project, ability)];
}

/** `node.output` under a key that the schema does not know may well be a reference. */
function refuseUnknownUses(project: Project, output: SymbolId): void {
  const { owner, name } = splitMember(output);
  const written = project.spellingOf('node').notation.write('output', `${nameOf(owner)}.${name}`);
  const pattern = addressPattern(project, output, name);
  const holds = (value: unknown): boolean =>
    textsIn(value, []).some(
      ({ text }) => text === written || (namesInText(text).length > 0 && text.search(pattern) >= 0),
    );
  const places = readersOf(project, output).flatMap((resource) => {
    const file = mainFileOf(resource);
    const { view, references } = project.facts(file);
    const data = view?.withBareKeys;
    const isAliased = references.some(({ site }) => site.form === 'yaml' && site.alias && site.written === written);
    if (!view || isAliased || !holds(data)) return [];
    return unknownKeyPaths(view.spelling.schema, view.tree)
      .filter((path) => holds(valueAt(data, path)))
      .map(
        (path) =>
          `${file}:${rangeOf(project, locationOf(file, pairAt(view.tree, path)?.key)).line}: ${quoted(path.join('.'))}`,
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

/** What the index does not follow: an address in a condition or in prose, and a string, as in `"city" in inputs`. */
function mentionsLeft(project: Project, symbol: SymbolId, name: string, edits: readonly FileEdit[]): Notice[] {
  const readers = readersOf(project, symbol);
  const editsOf = new Map(edits.map((file) => [file.path, file.edits]));
  const pattern = addressPattern(project, symbol, name);
  const holdsString = (text: string): boolean => text.includes(`"${name}"`) || text.includes(`'${name}'`);
  const message = t(
    `${quoted(name)} still stands here. Change it by hand if it means the renamed key.`,
    `此处仍有 ${quoted(name)}。如果指的是重命名的 key，请手动修改。`,
  );
  const templates = new Set(
    readers.flatMap((reader) => fragmentsOf(project, reader).files.concat(promptFileOf(project, reader) ?? [])),
  );
  return [...new Set([...templates, ...readers.flatMap((reader) => project.presentFilesOf(reader))])]
    .filter((file) => project.store.text(file)?.includes(name))
    .flatMap((file) => {
      const text = applyEdits(project.store.text(file) ?? '', editsOf.get(file) ?? []);
      const lines = new LineIndex(text);
      const tags =
        templates.has(file) && symbol.kind !== 'output' ? [...text.matchAll(/\{[{%][^]*?(?:[}%]\}|$)/g)] : [];
      // In a template, an address that the index passed over is raw text, or another thing of that name.
      const found = tags.length > 0 ? tags.filter(([tag]) => holdsString(tag)) : [...text.matchAll(pattern)];
      const numbers = new Set(found.map(({ index }) => lines.positionAt(index).line + 1));
      return [...numbers].map((line) => ({ code: 'mention-left', message, file, line }));
    });
}
