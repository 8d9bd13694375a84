import { t } from '../../base/language.ts';
import { didYouMean } from '../../base/near-miss.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted, type Span } from '../../base/text.ts';
import { requireResource } from '../../model/require.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember, variablePath } from '../../model/reference.ts';
import { suggestionsFor } from '../../model/resolve.ts';
import { existenceOf } from '../../model/symbols.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import { fieldsOf } from '../../schema/fields.ts';
import { type FoundSymbol, symbolAt } from '../symbol-at.ts';

export interface Renameable {
  readonly symbol: SymbolId;
  readonly span: Span;
  /** Its own name, without qualifiers. */
  readonly name: string;
}

/** Nothing when the cursor is on no name, and a refusal when it is on one that cannot be renamed. */
export function renameableAt(project: Project, file: string, offset: number): Renameable | undefined {
  const found = symbolAt(project, file, offset);
  if (!found) return undefined;
  const { symbol, span } = found;
  const name = found.reference?.name ?? ownNameOf(symbol);
  requireRenameable(symbol, name);
  requireDeclared(project, found, name);
  return { symbol, span, name };
}

export function requireRenameable(symbol: SymbolId, name: string): void {
  const reason = whyFixed(symbol, quoted(name));
  if (reason) throw new Refusal('not-renameable', reason);
}

export function ownNameOf(symbol: SymbolId): string {
  if (symbol.kind === 'variable') return variablePath(symbol.id).at(-1) ?? '';
  return isFolderKind(symbol.kind) ? nameOf(symbol.id) : splitMember(symbol).name;
}

function whyFixed({ kind, id }: SymbolId, name: string): string | undefined {
  if (kind === 'mcp-tool') {
    return t(
      `${name} cannot be renamed: an MCP server names its own tools. You can rename the server.`,
      `无法重命名 ${name}：MCP 工具的名称由服务端决定。可以重命名该 MCP 服务。`,
    );
  }
  if (kind === 'file') {
    return t(
      `${name} is a path. Rename the file in the editor's file explorer, and the links to it are updated.`,
      `${name} 是路径。请在编辑器的文件管理器中重命名该文件，指向它的链接会随之更新。`,
    );
  }
  if (kind === 'global') {
    return t(
      `${name} cannot be renamed: the project does not define it, and ${SETTINGS_FILE} can only list it.`,
      `无法重命名 ${name}：它不是由项目定义的，${SETTINGS_FILE} 只能列出它。`,
    );
  }
  if (kind !== 'ability-field' && !(kind === 'variable' && isConfigField(variablePath(id)))) return undefined;
  return t(`${name} cannot be renamed: TrisMind fixes that name.`, `无法重命名 ${name}：该名称由 TrisMind 规定。`);
}

function isConfigField(path: readonly string[]): boolean {
  return fieldsOf(bundledSchema('config'), path.slice(0, -1), undefined).some(({ name }) => name === path.at(-1));
}

function requireDeclared(project: Project, { symbol, role }: FoundSymbol, name: string): void {
  if (role === 'declaration' || existenceOf(project, symbol) !== 'missing') return;
  if (isFolderKind(symbol.kind)) requireResource(project, symbol.kind, symbol.id);
  throw notDeclared(name, suggestionsFor(project, symbol, name));
}

export function notDeclared(name: string, suggestions: readonly string[] = []): Refusal {
  const message = t(
    `${quoted(name)} is not declared, so there is nothing to rename.`,
    `${quoted(name)} 尚未声明，无法重命名。`,
  );
  return new Refusal('not-found', message + didYouMean(suggestions));
}
