import type { Plan } from '../../base/change.ts';
import type { MemberKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { type Declaration, declaringMemberOf, VARIABLE_ROOTS, variableIn } from '../../model/declarations.ts';
import { CONFIG } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember, variableId, variablePath } from '../../model/reference.ts';
import { requireResource } from '../../model/require.ts';
import { suggestionsFor } from '../../model/resolve.ts';
import { existenceOf, scopeOf } from '../../model/symbols.ts';
import { planKeyRename } from './key.ts';
import { notDeclared, ownNameOf, requireRenameable } from './prepare.ts';

export interface RenamedMember {
  readonly kind: MemberKind;
  readonly id: string;
  /** Its whole address. */
  readonly newId: string;
  /** The file that declares it. */
  readonly path: string;
}

/** Renames an input, an output or a variable by its address. `newId` is a name, or an address in the same place. */
export function planMemberRename(project: Project, kind: MemberKind, id: string, newId: string): Plan<RenamedMember> {
  const symbol = kind === 'variable' ? variableAt(id) : portAt(project, { kind, id });
  const [name, scope] = [ownNameOf(symbol), `${scopeOf(symbol)}.`];
  requireRenameable(symbol, name);
  if (existenceOf(project, symbol) === 'missing') throw notDeclared(name, suggestionsFor(project, symbol, name));
  const newName = newId.startsWith(scope) ? newId.slice(scope.length) : newId;
  if (newName.includes('.')) {
    const message = t(
      `A rename changes only the last name. Give one without a dot, not ${quoted(newId)}.`,
      `重命名只修改最后一段名称。请给出不含点号的名称，而不是 ${quoted(newId)}。`,
    );
    throw new UsageError('invalid-input', message);
  }
  const path = (declaringMemberOf(project, symbol) as Declaration).view.file;
  const written = kind === 'variable' ? variableId([newName]) : newName;
  return { ...planKeyRename(project, symbol, newName), details: { kind, id: symbol.id, newId: scope + written, path } };
}

/** `region` is short for `variables.region`. */
function variableAt(id: string): SymbolId {
  const path = variablePath(id);
  const isWhole = path.length > 1 && VARIABLE_ROOTS.some(({ steps }) => steps[0] === path[0]);
  return isWhole ? { kind: 'variable', id } : variableIn(CONFIG.variables, ...path);
}

function portAt(project: Project, symbol: SymbolId): SymbolId {
  const { owner, name } = splitMember(symbol);
  if (name === '' || !owner.includes('/')) {
    const message = t(
      `An ${symbol.kind} is named "ability/node.name", not ${quoted(symbol.id)}.`,
      `${symbol.kind} 的写法是 "ability/node.name"，而不是 ${quoted(symbol.id)}。`,
    );
    throw new UsageError('invalid-input', message);
  }
  requireResource(project, 'node', owner);
  return symbol;
}
